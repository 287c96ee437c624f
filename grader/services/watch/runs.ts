import type { Step } from "../../course/course.ts";
import type { Grader } from "../../runner/grader.ts";
import type { Progress } from "../progress/progress.ts";
import type { Send, WatchEvent } from "./events.ts";

/** Grades in the background, one run at a time. A new run cancels the one before. */
export class Runs {
  /** The number of the only run whose events still count. */
  latest = 0;
  #controller?: AbortController;
  #ended: Promise<void> = Promise.resolve();

  constructor(
    private readonly grader: Grader,
    private readonly progress: Progress,
    private readonly send: Send,
  ) {}

  start(step: Step): void {
    // The cancelled run has used the spare up, and the next can load while that one is stopped.
    if (this.#controller) this.grader.warmUp();
    this.cancel();
    const run = ++this.latest;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#ended = this.#ended.then(() => this.#grade(step, run, signal));
  }

  cancel(): void {
    this.#controller?.abort();
    this.#controller = undefined;
  }

  async #grade(step: Step, run: number, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    let verdict: WatchEvent | undefined;
    try {
      await this.progress.grade({
        steps: [step],
        signal,
        onCheck: () => this.send({ type: "checked", run }),
        onStep(report, traces) {
          verdict = { type: "graded", run, report, traces };
        },
      });
      // Sent only now, when the verdict has been recorded.
      if (verdict) this.send(verdict);
    } catch (error) {
      if (!signal.aborted) this.send({ type: "fault", run, error });
    }
    if (!signal.aborted) this.#controller = undefined;
  }
}
