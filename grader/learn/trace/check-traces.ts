import { labelOf, type Step, shortName, stepById } from "../../course/course.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { StepReport } from "../../protocol/report.ts";
import { activityOf } from "./activity.ts";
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
        saveTrace(name, { title, stepId, isLive: false, ...activityOf(recording) });
        names.set(check.id, name);
      } catch {
        // The failure's help then names no trace.
      }
    }
    return names;
  }
}

function nameOf(step: Step, checkId: string): string {
  return `${shortName(step)}-${checkId}`;
}
