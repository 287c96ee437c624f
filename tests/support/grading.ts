import { afterAll } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import type { StepReport } from "../../grader/protocol/report.ts";
import { type GradeRequest, Grader } from "../../grader/runner/grader.ts";
import { type Base, type Edits, withSubmission } from "./submission.ts";

type Options = Partial<GradeRequest> & { base?: Base };

/** One grader for a test file. Gives a function that grades steps of the solutions with edits laid over. */
export async function useGrader() {
  const grader = await Grader.open();
  afterAll(() => grader.close());

  const gradeAll = (steps: string, edits: Edits = {}, { base, ...options }: Options = {}) =>
    withSubmission({ edits, base }, (module) =>
      grader.grade({ steps: selectSteps([steps]), module, ...options }),
    );
  const grade = async (step: string, edits?: Edits, options?: Options) =>
    (await gradeAll(step, edits, options)).steps[0] as StepReport;
  return { grader, grade, gradeAll };
}

export function checkOf(report: StepReport, id: string) {
  const check = report.checks.find((candidate) => candidate.id === id);
  if (!check) throw new Error(`${report.id} has no check ${id}`);
  return check;
}
