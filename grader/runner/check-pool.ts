import pLimit, { type LimitFunction } from "p-limit";
import type { Step } from "../course/course.ts";
import { type CheckOrder, type CheckRun, CheckSession, type Supplies } from "./check-session.ts";
import { HangRecord } from "./hang-record.ts";

/** Runs one step's checks in `size` processes. Each check goes to the first that is free. */
export class CheckPool {
  readonly #free: CheckSession[];
  readonly #limit: LimitFunction;
  readonly #runs: Promise<CheckRun>[] = [];

  constructor(
    step: Step,
    supplies: Supplies,
    readonly size: number,
  ) {
    const hangs = new HangRecord();
    this.#free = Array.from({ length: size }, () => new CheckSession(step, supplies, hangs));
    this.#limit = pLimit(size);
  }

  run(order: CheckOrder): Promise<CheckRun> {
    const run = this.#limit(async () => {
      const session = this.#free.pop() as CheckSession;
      return session.run(order).finally(() => this.#free.push(session));
    });
    // Once one has thrown, nobody waits for those that were queued behind it.
    run.catch(() => {});
    this.#runs.push(run);
    return run;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#runs);
    await Promise.all(this.#free.map((session) => session.close()));
  }
}
