import type { Check } from "../kit/check.ts";

/** One list of checks for each stage of a lesson, in order. */
export function inStages(...stages: Check[][]): Check[] {
  return stages.flatMap((checks, index) => checks.map((check) => ({ ...check, stage: index + 1 })));
}
