import { shortName, stepById } from "./course.ts";

/** Tells a learner that these earlier steps were not run from their own code. */
export function standInsText(ids: string[]): string {
  const names = ids.map((id) => shortName(stepById(id))).join(", ");
  return `This run uses the provided solution for ${ids.length > 1 ? "steps" : "step"} ${names}.`;
}
