import { setTimeout as sleep } from "node:timers/promises";
import type { Step } from "../course/course.ts";
import { type CheckOrder, type CheckRun, CheckSession, type Supplies } from "./check-session.ts";

/** How long the first process waits for a check that the second is at, before it runs it itself. */
const PATIENCE_MS = 3_000;

/**
 * Runs a step's checks from the last backwards, in a second process, until it meets the first.
 * A check that overruns is left to the first, so that what is skipped after it never varies.
 */
export class BackRunner {
  readonly #stop = new AbortController();
  readonly #session: CheckSession;
  readonly #unclaimed: CheckOrder[];
  readonly #runs = new Map<string, Promise<CheckRun>>();
  readonly #ended: Promise<void>;

  constructor(step: Step, supplies: Supplies, orders: CheckOrder[]) {
    const signal = AbortSignal.any([
      this.#stop.signal,
      ...(supplies.signal ? [supplies.signal] : []),
    ]);
    this.#session = new CheckSession(step, { ...supplies, signal });
    this.#unclaimed = [...orders];
    // A fault of ours is met again, and reported, when the first process comes to that check.
    this.#ended = this.#work().catch(() => {});
  }

  /** Asked of each check in order. Without a run, the caller must make its own. */
  async runOf(checkId: string): Promise<CheckRun | undefined> {
    this.#unclaimed.shift();
    const claimed = this.#runs.get(checkId)?.catch(() => undefined);
    const run = await Promise.race([claimed, sleep(PATIENCE_MS, undefined, { ref: false })]);
    return run?.status === "timeout" ? undefined : run;
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#session.close();
    await this.#ended;
  }

  async #work(): Promise<void> {
    await this.#session.readyProcess();
    for (let order = this.#unclaimed.pop(); order; order = this.#unclaimed.pop()) {
      const run = this.#session.run(order);
      this.#runs.set(order.checkId, run);
      if ((await run).status === "timeout") return;
    }
  }
}
