import { effect, signal } from "@preact/signals";
import type { Step } from "../../../course/course.ts";
import type { CheckReport } from "../../../protocol/report.ts";
import { failureBefore } from "../../../protocol/stages.ts";
import type { SessionState } from "../../protocol.ts";
import { session } from "./connection.ts";
import { setup } from "./setup.ts";

export interface FailedLine {
  line: number;
  title: string;
}

/** The session holds one step. A step's last verdict stays here while it is at another. */
const latest = signal<Record<string, SessionState>>({});

effect(() => {
  const state = session.value;
  if (!state) return;
  const before = latest.peek()[state.stepId];
  // The same object for the same report, so that marks which an edit has moved are not put back.
  const isSame = !state.report || JSON.stringify(state.report) === JSON.stringify(before?.report);
  latest.value = {
    ...latest.peek(),
    [state.stepId]: { ...state, report: isSame ? before?.report : state.report },
  };
});

export function verdictOn(step: Step): SessionState | undefined {
  const state = latest.value[step.id];
  return state && session.value?.stepId !== step.id ? { ...state, running: undefined } : state;
}

/** Where a failure points, within steps/. */
export function placeOf({ at }: CheckReport): { path: string; line?: number } | undefined {
  return at && { path: at.file.replace(`${setup.label}/`, ""), line: at.line };
}

/** Of the open stage once it has been tried, and of an earlier one that fails. */
export function failedLinesIn(state: SessionState | undefined, path: string): FailedLine[] {
  if (!state?.report) return [];
  const { report, stage, stageTitles, isUntried } = state;
  const marked = [failureBefore(report, stage)?.stage, !isUntried && stage];
  const showsStretch =
    report.status === "passed" && (stageTitles.length === 1 || stage > stageTitles.length);
  return report.checks.flatMap((check) => {
    const place = placeOf(check);
    const isMarked =
      check.status !== "todo" && (check.stage ? marked.includes(check.stage) : showsStretch);
    return isMarked && place?.path === path && place.line
      ? { line: place.line, title: check.title }
      : [];
  });
}
