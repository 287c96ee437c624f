import { stepById } from "../../course/course.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { CheckReport } from "../../protocol/report.ts";
import { checkReportOf } from "../../runner/check-report.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { SavedItem } from "../trace/trace-schema.ts";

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
    at ? `${text} (${at.file}:${at.line ?? 1})` : text,
  );
  return { failure, warnings: failure ? [] : warnings, output: run.output };
}

/** A session's item, in the form that a request's items are shown in. A learner's store may give anything. */
export function shownItem(item: unknown): SavedItem {
  const { type, role, name, callId = "", content, output, arguments: args } = Object(item);
  if (type === "function_call")
    return { type: "call", callId, name: String(name), arguments: String(args) };
  if (type === "function_call_result") return { type: "result", callId, output: textOf(output) };
  return {
    type: "message",
    role: role === "user" || role === "system" ? role : "assistant",
    text: textOf(content ?? item),
  };
}

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).join("\n");
  const text = typeof content === "string" ? content : Object(content).text;
  return typeof text === "string" ? text : JSON.stringify(content ?? null);
}
