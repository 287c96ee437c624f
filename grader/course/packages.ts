import { currentCourse, labsBefore } from "./course.ts";

/** What every step may import, besides Node's own modules. */
export const LEARNER_PACKAGES = [
  "@openai/agents",
  "@openai/agents-core",
  "openai",
  "zod",
  "pg",
  "gpt-tokenizer",
];

/** Two copies of one of these work together, so their rarer parts are loaded from `node_modules`. */
export const STATELESS_PACKAGES = ["zod", "gpt-tokenizer"];

/** Those, and the packages that the step's contract adds, or that of a lab before it. */
export function packagesOf(stepId: string): string[] {
  const step = currentCourse().steps.find(({ id }) => id === stepId);
  const added = (step ? [...labsBefore(step), step] : []).flatMap(({ packages = [] }) => packages);
  return [...new Set([...LEARNER_PACKAGES, ...added])];
}
