import { isBefore, type Step } from "../course/course.ts";
import type { Resources } from "./resources.ts";
import type { StepProcess } from "./step-process.ts";

/**
 * Hands a process on from one step of a grading to another, which saves loading the SDK again.
 * It only ever goes to a later step, so a later step cannot change an earlier verdict.
 */
export class ProcessRelay {
  /** With the step that each has just served. */
  readonly #idle = new Map<StepProcess, Step>();
  readonly #waiting: Set<Step>;

  constructor(
    private readonly resources: Resources,
    steps: Step[],
  ) {
    this.#waiting = new Set(steps);
  }

  /** A process that an earlier step has finished with, if there is one. */
  take(step: Step): StepProcess | undefined {
    this.#waiting.delete(step);
    const [child] = [...this.#idle].find(([, served]) => isBefore(served, step)) ?? [];
    if (child) this.#idle.delete(child);
    return child;
  }

  /** For a process in which every check of `served` has passed. */
  async offer(child: StepProcess, served: Step): Promise<void> {
    const isWanted = [...this.#waiting].some((step) => isBefore(served, step));
    if (isWanted && (await child.isAsFound())) this.#idle.set(child, served);
    else this.resources.returnProcess(child);
  }

  close(): void {
    for (const child of this.#idle.keys()) this.resources.returnProcess(child);
  }
}
