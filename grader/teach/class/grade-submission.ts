import type { Report } from "../../protocol/report.ts";
import type { GradeRequest, Grader } from "../../runner/grader.ts";
import { refusedReport } from "./refused-report.ts";
import { Refusal } from "./submission/refusal.ts";
import { withStaged } from "./submission/stage.ts";

/** Grades the steps in an untidy folder or a zip. One that cannot be graded gets a report too. */
export async function gradeSubmission(
  grader: Grader,
  path: string,
  request: Omit<GradeRequest, "module">,
): Promise<Report> {
  try {
    return await withStaged(path, ({ module }) => grader.grade({ ...request, module }));
  } catch (error) {
    if (error instanceof Refusal) return refusedReport(grader, request, error);
    throw error;
  }
}
