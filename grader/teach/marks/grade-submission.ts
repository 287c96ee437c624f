import { basename } from "node:path";
import type { GradeRequest, Grader } from "../../runner/grader.ts";
import { Tampering } from "../../runner/tampering.ts";
import { listPath } from "../submission/list-folder.ts";
import { readWork } from "../submission/read-work.ts";
import { Refusal } from "../submission/refusal.ts";
import { heldReport, refusedReport } from "../submission/refused-report.ts";
import { withScratchModule } from "../submission/scratch-module.ts";
import type { Examiner, Verdicts } from "./examiner.ts";

/** Grades the steps in an untidy folder or a zip. One that cannot be graded gets a report too. */
export async function gradeSubmission(
  grader: Grader,
  path: string,
  request: Omit<GradeRequest, "module">,
  examiner: Examiner | undefined,
): Promise<Verdicts> {
  try {
    const handedIn = await listPath(Buffer.from(path), basename(path));
    const { files, remarks } = await readWork(handedIn, request.steps);
    return await withScratchModule(files, async (module) => {
      const report = await grader.grade({ ...request, module });
      const reviewed = await examiner?.review(module, report);
      return { report, ...reviewed, remarks: [...remarks, ...(reviewed?.remarks ?? [])] };
    });
  } catch (error) {
    if (error instanceof Refusal) return { report: refusedReport(grader, request, error.message) };
    if (error instanceof Tampering) return { report: heldReport(grader, request, error) };
    throw error;
  }
}
