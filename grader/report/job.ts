// What `run`, `trace`, `chat` and `eval` say about the code that they ran.
import { stepById } from "../course/course.ts";
import { standInsText } from "../course/stand-ins-text.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { checkReportOf } from "../runner/check-report.ts";
import type { JobRun } from "../runner/job-runner.ts";
import type { LearnerModule } from "../runner/learner-module.ts";
import { plainText } from "../runner/processes/output-log.ts";
import { renderFailure } from "./failure.ts";
import { hang, paint } from "./text.ts";

const NO_CHECK = { id: "", title: "", required: true, hints: [] };

/** A failure in the words that grading has for it. The caller shows the run, so this has no timeline. */
export function renderJobFailure(run: JobRun, view: ModuleView, { label }: LearnerModule): string {
  const failure = run.failure && { ...run.failure, timeline: [] };
  const setting = { step: stepById(view.stepId), label };
  return renderFailure(checkReportOf(NO_CHECK, { ...run, failure, durationMs: 0 }, setting));
}

export function renderWarnings({ warnings }: JobRun, { label }: LearnerModule): string[] {
  return warnings.map(({ text, at }) => {
    const place = at ? ` (${label}/${at.file}${at.line ? `:${at.line}` : ""})` : "";
    return hang(`  ${paint.yellow("!")} `, plainText(text + place), 4);
  });
}

/** Empty when every step is the learner's own. */
export function describeStandIns({ standIns }: ModuleView): string {
  return standIns.length > 0 ? standInsText(standIns) : "";
}
