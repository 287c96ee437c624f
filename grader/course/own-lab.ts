// Labs that an instructor wrote. They join the course at run time, and are no part of the build.
import type { CheckInfo } from "./check-info.ts";
import type { Step } from "./step.ts";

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
  /** Pictures and other files that are not text, in base64, by path within steps/. */
  binaries?: Record<string, string>;
}
