// Labs that an instructor wrote. They join the course at run time, and are no part of the build.
import { addLab, type Step } from "../course/course.ts";
import { addStubs } from "../course/stubs.ts";
import type { CheckInfo } from "./catalogue.ts";

/** What a child needs of a lab. It travels with each request, so no child reads it from disk. */
export interface LabCode {
  step: Step;
  /** Its checks, as one CommonJS module that exports `step` and `checks`. */
  code: string;
}

export interface LabDescription {
  step: Step;
  checks: CheckInfo[];
}

export interface OwnLab extends LabCode, LabDescription {
  /** The lesson and the stubs, by path within steps/. */
  stubs: Record<string, string>;
}

/** By id. */
export const OWN_LABS = new Map<string, OwnLab>();

export function addOwnLab(lab: OwnLab): void {
  addLab(lab.step);
  addStubs(lab.step, lab.stubs);
  OWN_LABS.set(lab.step.id, lab);
}
