import { labelOf, type Step, shortName, stepById } from "../../course/course.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { FailureDetail, StepReport } from "../../protocol/report.ts";
import { activityOf } from "./activity.ts";
import type { TraceFile } from "./trace-schema.ts";
import { removeTrace, saveTrace } from "./trace-store.ts";

/** By check id. */
export type TraceNames = Map<string, string>;

/**
 * Keeps what happened in each failed check, for `lab trace NAME`. Nothing here throws: a trace that
 * cannot be saved must not change a verdict.
 */
export class CheckTraces {
  readonly #recordings = new Map<string, Recording>();

  readonly onRecording = (step: Step, checkId: string, recording: Recording): void => {
    this.#recordings.set(nameOf(step, checkId), recording);
  };

  /** Saves a step's failures, and drops the traces of its other checks. */
  save({ id: stepId, checks }: StepReport): TraceNames {
    const step = stepById(stepId);
    const names: TraceNames = new Map();
    for (const check of checks) {
      const name = nameOf(step, check.id);
      const recording = this.#recordings.get(name);
      this.#recordings.delete(name);
      try {
        if (check.status === "passed" || !recording?.calls.length) {
          removeTrace(name);
          continue;
        }
        const title = `${labelOf(step)}, failed check: ${check.title}`;
        const failure = check.detail && failureOf(check.detail);
        saveTrace(name, { title, stepId, isLive: false, failure, ...activityOf(recording) });
        names.set(check.id, name);
      } catch {
        // The failure's help then names no trace.
      }
    }
    return names;
  }
}

function failureOf(detail: FailureDetail): TraceFile["failure"] {
  const { expected, happened, causes, look, timeline } = detail;
  const { call, mark: note } = timeline.find(({ mark }) => mark) ?? {};
  return { expected, happened, causes, look, mark: call && note ? { call, note } : undefined };
}

function nameOf(step: Step, checkId: string): string {
  return `${shortName(step)}-${checkId}`;
}
