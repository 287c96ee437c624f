import type { Step } from "../../course/course.ts";
import { stagesOf } from "../../course/stages.ts";
import type { CheckReport } from "../../protocol/report.ts";
import type { Grader } from "../../runner/grader.ts";
import type { Progress } from "../progress/progress.ts";
import type { Send, WatchEvent } from "./events.ts";

/** A later stage's check may wait long for code that is not written. The next save must not. */
const SLOW_REST_MS = 1_000;

/**
 * Grades in the background, one run at a time. A new run cancels the one before, unless the learner
 * has passed a step's last stage and gone on: that step's verdict is still to be recorded.
 */
export class Runs {
  /** The number of the only run whose events still count. */
  latest = 0;
  #controller?: AbortController;
  /** The run under way, once its step's last stage has passed. */
  #finishing?: { step: Step; controller: AbortController };
  #ended: Promise<void> = Promise.resolve();

  constructor(
    private readonly grader: Grader,
    private readonly progress: Progress,
    private readonly send: Send,
  ) {}

  start(step: Step, firstStage?: number): void {
    // The cancelled run has used the spare up, and the next can load while that one is stopped.
    if (this.#controller) this.grader.warmUp();
    if (this.#finishing?.step === step) this.cancel();
    else if (this.#controller !== this.#finishing?.controller) this.#controller?.abort();
    const run = ++this.latest;
    const controller = new AbortController();
    this.#controller = controller;
    this.#ended = this.#ended.then(() => this.#grade(step, firstStage, run, controller));
  }

  cancel(): void {
    this.#finishing?.controller.abort();
    this.#controller?.abort();
    this.#controller = undefined;
  }

  async #grade(
    step: Step,
    firstStage: number | undefined,
    run: number,
    controller: AbortController,
  ): Promise<void> {
    const { signal } = controller;
    if (signal.aborted) return;
    let verdict: WatchEvent | undefined;
    let warming: NodeJS.Timeout | undefined;
    const onStage = (stage: number, checks: CheckReport[]): void => {
      this.send({ type: "staged", run, stage, checks });
      const hasPassed = checks.every(({ status }) => status === "passed");
      if (hasPassed && stage === stagesOf(step).length) this.#finishing = { step, controller };
      warming ??= setTimeout(() => this.grader.warmUp(step), SLOW_REST_MS);
    };
    try {
      await this.progress.grade({
        steps: [step],
        firstStage,
        signal,
        onStage: firstStage ? onStage : undefined,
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
    clearTimeout(warming);
    this.#finishing = undefined;
    if (this.#controller === controller) this.#controller = undefined;
  }
}
