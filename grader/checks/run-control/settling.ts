import { MemorySession } from "@openai/agents";
import type pg from "pg";
import {
  type Check,
  CheckFailure,
  defineTask,
  dumpRows,
  expectServedUsage,
  type ModelCall,
  observe,
  plural,
  type RunControl,
  runControlLab,
  type Site,
  show,
  type World,
} from "../../kit/index.ts";
import {
  expectEnding,
  expectRefusal,
  FinishingSession,
  HOW_TO,
  holdAt,
  loadStop,
  type Run,
  type RunRequest,
  requestFor,
  SETTLE_FILE,
} from "./runtime.ts";

const HOUR_MS = 3_600_000;

async function migratedPool(site: Site): Promise<pg.Pool> {
  const migrate = await site.load(runControlLab, "migrate");
  const pool = await site.postgres();
  await migrate(pool);
  return pool;
}

const runElsewhere = defineTask(
  "run-settled",
  async (site, request: Omit<RunRequest, "db" | "session">): Promise<void> => {
    const runSettled = await site.load(runControlLab, "runSettled");
    const whole = { ...request, db: site.db, session: new MemorySession() };
    await runSettled(await migratedPool(site), whole, async () => {});
  },
);

/** The learner's settle.ts, with a hook that keeps what it is told. */
class Ledger {
  readonly settlements: RunControl.Settlement[] = [];
  readonly #onSettle: RunControl.OnSettle = async (settlement) =>
    void this.settlements.push(settlement);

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
      happened: "It was refused, but it changed a row or the session, or called the hook.",
      ...where,
    });
  }

  /** Fails unless the hook has been called for this run with just these statuses. */
  expectSettled({ runId }: RunRequest, statuses: unknown[], when: string, advice: string): void {
    const found = this.settlements.filter((s) => s?.runId === runId).map(({ status }) => status);
    if (show(found) === show(statuses)) return;
    const times = (list: unknown[]): string =>
      [plural(list.length, "time"), ...list.map((status) => `as ${show(status)}`)].join(", ");
    throw new CheckFailure({
      expected: `${when}, onSettle has been called for it ${times(statuses)}.`,
      happened: `It was called ${times(found)}.`,
      file: SETTLE_FILE,
      advice,
    });
  }

  expectLastUsage(calls: ModelCall[], when: string, advice: string): void {
    const subject = `${when}, the settled usage`;
    expectServedUsage(this.settlements.at(-1)?.usage, calls, {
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

export const admitsOneRun: Check = {
  id: "one-run",
  title: "a conversation has one run at a time, and a run id one use",
  hints: [
    "Two requests can both see that nothing is active. Only a constraint can choose between them.",
    "Make the run id the primary key, and add a unique index on the conversation WHERE it is running.",
  ],
  async run(world) {
    const ledger = await Ledger.open(world);
    const first = requestFor(world);
    const { runId, conversationId } = first;
    const next = (): RunRequest => requestFor(world, { conversationId });

    const held = await holdAt(world, 1, () => ledger.run(first));
    await ledger.expectRefused(next(), "conversation-busy", "A second run in one conversation");
    held.release();
    await held.running;
    await migratedPool(world);
    await ledger.expectRefused(requestFor(world, { runId }), "run-id-reused", "A used run id");
    const badLimits = requestFor(world, { limits: { maxTokens: -1 } });
    await ledger.expectRefused(badLimits, "bad-limits", "A negative budget");

    // The winner is held until the loser is refused, or until both have reached the model.
    let release = (): void => {};
    const decided = new Promise<void>((resolve) => {
      release = resolve;
    });
    let arrivals = 0;
    world.api.beforeReply = () => (++arrivals === 1 ? decided : release());
    const rivals = [next(), next()].map((request) => ledger.run(request).finally(release));
    const endings = await Promise.allSettled(rivals);
    const found = endings.map((ending) =>
      ending.status === "fulfilled"
        ? ending.value.value?.status
        : (Object(ending.reason).reason ?? String(ending.reason)),
    );
    if (found.includes("done") && found.includes("conversation-busy")) return;
    throw new CheckFailure({
      expected:
        'Of two runs started at once in a free conversation, one is "done" and one "conversation-busy".',
      happened: `They were ${found.map(show).join(" and ")}.`,
      file: SETTLE_FILE,
      advice: "Does settling free the conversation? Can both pass a SELECT before either inserts?",
    });
  },
};

export const settlesOnce: Check = {
  id: "settles-once",
  title: "the hook runs once, however the run ends",
  hints: [
    "runLive turns every ending into an outcome, so there is one place to settle: after it.",
    "stop() only aborts. It leaves the settling to the run that it stops.",
  ],
  async run(world) {
    const ledger = await Ledger.open(world);
    const stop = await loadStop(world);
    const expectOnce = (request: RunRequest, run: Run, status: string, when: string): void => {
      const advice = "Settle in one place, which every ending passes through, and await it.";
      expectEnding(run, status, when, "Does runSettled give runLive's outcome back?");
      ledger.expectSettled(request, [status], when, advice);
      ledger.expectLastUsage(
        run.calls,
        when,
        "The last checkpoint is one call behind the outcome.",
      );
    };

    const done = requestFor(world);
    expectOnce(done, await ledger.run(done), "done", "When a run has finished");

    const stopped = requestFor(world);
    const held = await holdAt(world, 3, () => ledger.run(stopped));
    stop(stopped.conversationId);
    expectOnce(stopped, await held.running, "stopped", "When a run is stopped");

    const late = requestFor(world);
    late.session = new FinishingSession(() => stop(late.conversationId));
    const lateRun = await ledger.run(late);
    const status = lateRun.value?.status === "done" ? "done" : "stopped";
    expectOnce(late, lateRun, status, "When a run is stopped as it finishes");

    const failed = requestFor(world);
    world.api.faults.add("provider-500");
    expectOnce(failed, await ledger.run(failed), "failed", "When the provider fails");

    await ledger.sweep(0);
    for (const [request, ending] of [
      [done, "done"],
      [failed, "failed"],
    ] as const) {
      const advice = "Does settling mark the row, and does the sweep leave such rows alone?";
      ledger.expectSettled(request, [ending], "After a run has ended and a sweep has run", advice);
    }
  },
};

export const sweepsLostRuns: Check = {
  id: "sweep",
  title: "a sweep settles a killed run, and no run is settled twice",
  hints: [
    "A killed process leaves only its row. Save the usage there from runLive's checkpoint.",
    "Claim with UPDATE … WHERE it is still running … RETURNING, and call the hook for the rows returned.",
  ],
  async run(world) {
    const ledger = await Ledger.open(world);
    const killed = requestFor(world, { text: HOW_TO });
    const { db: _db, session: _session, ...plain } = killed;
    const doomed = await world.startProcess();
    await holdAt(world, 3, () => doomed.run(runElsewhere, plain));
    await doomed.kill();

    const slow = requestFor(world, { conversationId: killed.conversationId });
    await ledger.expectRefused(slow, "conversation-busy", "A run beside another process's");
    await ledger.sweep(HOUR_MS);
    ledger.expectSettled(
      killed,
      [],
      "When a run has been silent for less than staleMs",
      "It may still be alive. Is staleMs read as milliseconds?",
    );

    const claim =
      "Is the claim one conditional write, and the hook called only if it changed a row?";
    await Promise.all([ledger.sweep(0), ledger.sweep(0)]);
    ledger.expectSettled(killed, ["lost"], "After two sweeps at once over a killed run", claim);
    ledger.expectLastUsage(
      world.api.calls,
      "For a run killed during the researcher's call",
      "Is the checkpoint awaited before every model call, nested ones too, and saved in the row?",
    );

    const held = await holdAt(world, 3, () => ledger.run(slow));
    await ledger.sweep(0);
    held.release();
    await held.running;
    ledger.expectSettled(slow, ["lost"], "When a slow run is swept and then finishes", claim);
  },
};
