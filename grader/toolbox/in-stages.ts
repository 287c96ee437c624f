import type { AcmeCheck } from "./acme/world.ts";

/** One list of checks for each stage of a lesson, in order. */
export function inStages(...stages: AcmeCheck[][]): AcmeCheck[] {
  return stages.flatMap((checks, index) => checks.map((check) => ({ ...check, stage: index + 1 })));
}
