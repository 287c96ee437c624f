import { labelOf, stepById } from "../course/course.ts";
import type { Evidence } from "../protocol/report.ts";

/** Ends the grading of confined code whose results cannot be trusted. The message gives the evidence. */
export class Tampering extends Error {
  constructor(readonly evidence: Evidence) {
    const { step, text, at } = evidence;
    const place = at ? ` See ${at.file}${at.line ? `:${at.line}` : ""}.` : "";
    const where = labelOf(stepById(step)).toLowerCase();
    super(`It is held for the instructor to decide. In ${where}, the code ${text}.${place}`);
  }
}
