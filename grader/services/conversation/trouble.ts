import { stepById } from "../../course/course.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { CheckReport } from "../../protocol/report.ts";
import { checkReportOf } from "../../runner/check-report.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";

const NO_CHECK = { id: "", title: "", required: true, hints: [] };

/** What went wrong in a run, in the form that a failed check has. The view shows the run itself. */
export function troubleOf(
  run: JobRun,
  view: ModuleView,
  { label }: LearnerModule,
): { failure?: CheckReport; warnings: string[]; output: string } {
  const setting = { step: stepById(view.stepId), label };
  const failure =
    run.failure &&
    checkReportOf(
      NO_CHECK,
      { ...run, failure: { ...run.failure, timeline: [] }, durationMs: 0 },
      setting,
    );
  const warnings = run.warnings.map(({ text, at }) =>
    at ? `${text} (${label}/${at.file}${at.line ? `:${at.line}` : ""})` : text,
  );
  return { failure, warnings: failure ? [] : warnings, output: run.output };
}
