import manifest from "../../../package.json" with { type: "json" };
import { REPORT_VERSION, type Report } from "../../protocol/report.ts";
import { DEFAULT_SEED, type GradeRequest, type Grader } from "../../runner/grader.ts";
import type { Tampering } from "../../runner/tampering.ts";

/** The report on a submission that tampered with the grader: none of its results counts. */
export function heldReport(
  grader: Grader,
  request: Omit<GradeRequest, "module">,
  { message, evidence }: Tampering,
): Report {
  return { ...refusedReport(grader, request, message), tampering: evidence };
}

/** The report on a submission that could not be graded: no check ran, and each says why. */
export function refusedReport(
  grader: Grader,
  { steps, seed = DEFAULT_SEED, strict = false, isolated = false }: Omit<GradeRequest, "module">,
  message: string,
): Report {
  return {
    version: REPORT_VERSION,
    workbook: manifest.version,
    module: "steps",
    seed,
    strict,
    isolated,
    passed: false,
    problem: message,
    steps: steps.map((step) => ({
      id: step.id,
      title: step.title,
      standIns: [],
      status: "not-started",
      checks: grader.checksOf(step).map(({ id, title, required }) => ({
        id,
        title,
        required,
        status: "skipped",
        message,
        output: "",
        durationMs: 0,
      })),
    })),
  };
}
