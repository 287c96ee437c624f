import { createHash } from "node:crypto";
import { type Step, stepOfPath, stepsBefore } from "../course/course.ts";
import { REFERENCE_ROOT } from "../paths.ts";
import { type ModuleScan, scanModule } from "./module-scan.ts";

/** A digest of everything that a step's verdict rests on. */
export type BasisOf = (step: Step) => string;

let reference: ModuleScan | undefined;

/** Reads the module as it is now. */
export function takeBasis(moduleRoot: string, buildKey: string): BasisOf {
  reference ??= scanModule(REFERENCE_ROOT);
  const scans = [scanModule(moduleRoot), reference];
  return (step) => {
    const digests = scans.map((scan) =>
      [...scan]
        .filter(([path]) => canImport(step, path))
        .map(([path, { digest }]) => path + digest),
    );
    const hash = createHash("sha256").update(JSON.stringify([buildKey, digests]));
    return hash.digest("hex").slice(0, 16);
  };
}

/** True of the step's own files, those of earlier steps, and helpers that lie in no step. */
export function canImport(step: Step, path: string): boolean {
  const owner = stepOfPath(path);
  return !owner || owner === step || stepsBefore(step).includes(owner);
}
