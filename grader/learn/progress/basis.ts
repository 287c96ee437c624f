import { createHash } from "node:crypto";
import { ALL_STEPS, type Step, stepOfPath, stepsBefore } from "../../course/course.ts";
import { REFERENCE_ROOT } from "../../paths.ts";
import { type ModuleScan, scanModule } from "./module-scan.ts";

/** A digest of everything that a step's verdict rests on. */
export type BasisOf = (step: Step) => string;

/** Reads the module as it is now: as much of it as `steps` rest on. Ask the result of no others. */
export function takeBasis(
  moduleRoot: string,
  buildKey: string,
  steps: Step[] = ALL_STEPS,
): BasisOf {
  const isWanted = (path: string): boolean => steps.some((step) => canImport(step, path));
  const scans = [moduleRoot, REFERENCE_ROOT].map((root) => scanModule(root, isWanted));
  return (step) => {
    const digests = scans.map((scan) => digestsFor(step, scan));
    const hash = createHash("sha256").update(JSON.stringify([buildKey, digests]));
    return hash.digest("hex").slice(0, 16);
  };
}

/** A helper that lies in no step counts only once a step's file may use one. */
function digestsFor(step: Step, scan: ModuleScan): string[] {
  const inReach = [...scan].filter(([path]) => canImport(step, path));
  const inSteps = inReach.filter(([path]) => stepOfPath(path));
  const files = inSteps.some(([, { reachesOut }]) => reachesOut) ? inReach : inSteps;
  return files.map(([path, { digest }]) => path + digest);
}

/** True of the step's own files, those of earlier steps, and helpers that lie in no step. */
export function canImport(step: Step, path: string): boolean {
  const owner = stepOfPath(path);
  return !owner || owner === step || stepsBefore(step).includes(owner);
}
