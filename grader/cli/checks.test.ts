// The grader's checks as Vitest tests, for an editor's test explorer. They go through the runner,
// because Vitest's own import() would skip the loader, and with it the stand-ins.
import { afterAll, describe, test } from "vitest";
import { currentCourse, labelOf, type Step } from "../course/course.ts";
import type { CheckReport, Report } from "../protocol/report.ts";
import { renderFailure } from "../report/failure.ts";
import { Grader } from "../runner/grader.ts";
import { resolveModule } from "../runner/learner-module.ts";
import { adoptHandoutCourse } from "../workspace/handout-course.ts";

adoptHandoutCourse();
const module = resolveModule();
const grader = await Grader.open();
const reports = new Map<Step, Promise<Report>>();
afterAll(() => grader.close());

for (const step of currentCourse().offered) {
  describe(`${labelOf(step)}: ${step.title}`, () => {
    for (const { id, title, required } of grader.checksOf(step)) {
      test(required ? title : `${title} (stretch)`, async ({ skip }) => {
        const check = await resultOf(step, id);
        if (check?.status === "passed") return;
        if (!required) skip(check?.message);
        throw toError(check);
      });
    }
  });
}

/** A step is graded once, whichever of its tests asks first. */
async function resultOf(step: Step, checkId: string): Promise<CheckReport | undefined> {
  const report = reports.get(step) ?? grader.grade({ steps: [step], module });
  reports.set(step, report);
  return (await report).steps[0]?.checks.find(({ id }) => id === checkId);
}

/** Its one stack frame is the learner's line, which is where an editor shows the failure. */
function toError(check: CheckReport | undefined): Error {
  const error = new Error(check ? `\n${renderFailure(check)}` : "The check did not run.");
  const file = check?.at?.file.replace(module.label, () => module.root);
  error.stack = `Error: ${error.message}${file ? `\n    at ${file}:${check?.at?.line ?? 1}:1` : ""}`;
  return error;
}
