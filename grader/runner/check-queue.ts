import pLimit from "p-limit";
import type { Step } from "../course/course.ts";
import { type CheckOrder, type CheckRun, CheckSession, type Supplies } from "./check-session.ts";

export const PROCESSES_OF_A_LONE_STEP = 2;

interface Ahead {
  run: CheckRun;
  session: CheckSession;
}

/**
 * Runs a step's checks, two at a time when a core is free. From the first that overruns they go one
 * at a time, so that what is skipped after it never varies.
 */
export class CheckQueue {
  readonly #sessions: CheckSession[];
  readonly #free: CheckSession[];
  readonly #whenFree = pLimit(PROCESSES_OF_A_LONE_STEP);
  readonly #ahead = new Map<CheckOrder, Promise<Ahead | undefined>>();
  /** Once set, it runs all that is left, whatever has been run ahead. */
  #only?: CheckSession;
  #hasOverrun = false;

  constructor(step: Step, supplies: Supplies, orders: CheckOrder[]) {
    const length = supplies.hasCoreToSpare ? PROCESSES_OF_A_LONE_STEP : 1;
    this.#sessions = Array.from({ length }, () => new CheckSession(step, supplies));
    this.#free = [...this.#sessions];
    if (length === 1) this.#only = this.#sessions[0];
    else for (const order of orders) this.#ahead.set(order, this.#runAhead(order));
  }

  /** Asked of the queue's orders in turn, and of any other at any time. */
  async run(order: CheckOrder): Promise<CheckRun> {
    if (this.#only) return this.#only.run(order);
    const ahead = await this.#ahead.get(order);
    if (ahead?.run.status === "timeout") this.#only = ahead.session;
    return (ahead ?? (await this.#whenFree(() => this.#inFreeSession(order)))).run;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#ahead.values());
    await Promise.all(this.#sessions.map((session) => session.close()));
  }

  #runAhead(order: CheckOrder): Promise<Ahead | undefined> {
    const ahead = this.#whenFree(() => (this.#hasOverrun ? undefined : this.#inFreeSession(order)));
    // Once one has thrown, nobody asks for those behind it.
    ahead.catch(() => {});
    return ahead;
  }

  async #inFreeSession(order: CheckOrder): Promise<Ahead> {
    const session = this.#free.shift() as CheckSession;
    const run = await session.run(order).finally(() => this.#free.push(session));
    this.#hasOverrun ||= run.status === "timeout";
    return { run, session };
  }
}
