import type { Step } from "../../course/course.ts";
import { isDeskStep } from "../../course/desk.ts";

export const SCRIPT = "01-one-agent/hello-agent.ts";

/** The core steps have something to talk to, and so do the labs that have a desk. */
export function hasPlayground(step: Step): boolean {
  return Boolean(step.core) || isDeskStep(step);
}
