import { setImmediate as nextTurn } from "node:timers/promises";
import { MemorySession } from "@openai/agents";
import type pg from "pg";
import type * as RunControl from "../../course/labs/run-control.ts";
import { runControlLab } from "../../course/labs/run-control.ts";
import {
  CheckFailure,
  defineTask,
  dumpRows,
  expectServedUsage,
  type ModelCall,
  observe,
  plural,
  type Site,
  show,
  type World,
} from "../../toolbox/index.ts";
import {
  expectRefusal,
  FinishingSession,
  type Run,
  type RunRequest,
  SETTLE_FILE,
} from "./runtime.ts";

export async function migratedPool(site: Site): Promise<pg.Pool> {
  const migrate = await site.load(runControlLab, "migrate");
  const pool = await site.postgres();
  await migrate(pool);
  return pool;
}

export const runElsewhere = defineTask(
  "run-settled",
  async (site, request: Omit<RunRequest, "db" | "session">): Promise<void> => {
    const runSettled = await site.load(runControlLab, "runSettled");
    const whole = { ...request, db: site.db, session: new MemorySession() };
    await runSettled(await migratedPool(site), whole, async () => {});
  },
);

/** The learner's settle.ts, with a hook that keeps what it is told. */
export class Ledger {
  readonly settlements: RunControl.Settlement[] = [];
  readonly #onSettle: RunControl.OnSettle = async (settlement) => {
    // It takes a moment, so that a caller who does not await it shows.
    await nextTurn();
    this.settlements.push(settlement);
  };

  private constructor(
    private readonly world: World,
    private readonly pool: pg.Pool,
    private readonly code: { runSettled: RunControl.RunSettled; sweep: RunControl.Sweep },
  ) {}

  static async open(world: World): Promise<Ledger> {
    // Loaded once, so that two calls made at once really start together.
    const sweep = await world.load(runControlLab, "sweep");
    const runSettled = await world.load(runControlLab, "runSettled");
    return new Ledger(world, await migratedPool(world), { runSettled, sweep });
  }

  async run(request: RunRequest): Promise<Run> {
    return observe(this.world, () => this.code.runSettled(this.pool, request, this.#onSettle));
  }

  /** Runs a request, and lets a sweep in just after the first query that follows its answer. */
  async runAgainstSweep(request: RunRequest): Promise<void> {
    let isEnding = false;
    const session = new FinishingSession(() => {
      isEnding = true;
    });
    const query = async (...args: Parameters<pg.Pool["query"]>): Promise<unknown> => {
      const isRaced = isEnding;
      isEnding = false;
      const result = await this.pool.query(...args);
      if (isRaced) await this.sweep(0);
      return result;
    };
    const pool = new Proxy(this.pool, {
      get(target, key) {
        const member = key === "query" ? query : Reflect.get(target, key);
        return typeof member === "function" ? member.bind(target) : member;
      },
    });
    await this.code.runSettled(pool, { ...request, session }, this.#onSettle);
  }

  async sweep(staleMs: number): Promise<void> {
    await this.code.sweep(this.pool, staleMs, this.#onSettle);
  }

  async expectRefused(request: RunRequest, reason: string, what: string): Promise<void> {
    const before = await this.#written(request);
    const advice = "Let unique indexes decide who may start, and check the limits before that.";
    const where = { file: SETTLE_FILE, advice };
    await expectRefusal(this.world, () => this.run(request), { what, reason, ...where });
    if ((await this.#written(request)) === before) return;
    throw new CheckFailure({
      expected: `${what} writes nothing, and is not settled.`,
      happened: "It was refused, but it changed a row or the session, or called onSettle.",
      ...where,
    });
  }

  /** Fails unless the hook has been called for this run with just these statuses. */
  expectSettled({ runId }: RunRequest, statuses: unknown[], advice: string): void {
    const found = this.settlements.filter((s) => s?.runId === runId).map(({ status }) => status);
    if (show(found) === show(statuses)) return;
    const times = (list: unknown[]): string =>
      [plural(list.length, "time"), ...list.map((status) => `as ${show(status)}`)].join(", ");
    throw new CheckFailure({
      expected: `onSettle has been called for it ${times(statuses)}.`,
      happened: `It was called ${times(found)}.`,
      file: SETTLE_FILE,
      advice,
    });
  }

  expectUsage({ runId }: RunRequest, calls: ModelCall[], advice: string): void {
    const subject = "The settled usage";
    expectServedUsage(this.settlements.find((s) => s?.runId === runId)?.usage, calls, {
      subject,
      file: SETTLE_FILE,
      advice,
    });
  }

  async #written({ session }: RunRequest): Promise<string> {
    const { rows } = await this.pool.query<{ name: string }>(
      "SELECT quote_ident(tablename) AS name FROM pg_tables WHERE schemaname = current_schema()",
    );
    const dump = await dumpRows(
      this.pool,
      rows.map(({ name }) => name),
    );
    return JSON.stringify([dump, await session.getItems(), this.settlements]);
  }
}
