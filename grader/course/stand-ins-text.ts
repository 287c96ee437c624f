import { type Step, shortName, stepById } from "./course.ts";

/** Tells a learner that these earlier steps and labs were not run from their own code. */
export function standInsText(ids: string[]): string {
  const all = ids.map(stepById);
  const named = (kind: string, steps: Step[]): string[] =>
    steps.length > 0
      ? [`${kind}${steps.length > 1 ? "s" : ""} ${steps.map(shortName).join(", ")}`]
      : [];
  const numbered = all.filter(({ core }) => core);
  const labs = all.filter(({ core }) => !core);
  const parts = [...named("step", numbered), ...named("lab", labs)];
  return `This run uses the provided solution for ${parts.join(" and ")}.`;
}
