import { setTimeout as sleep } from "node:timers/promises";
import { BAD_MESSAGES, type Check, CheckFailure, inCase, show } from "../../toolbox/index.ts";
import { Ledger, migratedPool, runElsewhere } from "./ledger.ts";
import { HOW_TO } from "./model.ts";
import {
  expectEnding,
  FinishingSession,
  holdAt,
  loadStop,
  type Run,
  type RunRequest,
  requestFor,
  SETTLE_FILE,
} from "./runtime.ts";

const HOUR_MS = 3_600_000;
/** Really waited for, because the learner may go by the database's clock. */
const STALE_MS = 600;
const CLOCK_SLACK_MS = 30;

export const admitsOneRun: Check = {
  id: "one-run",
  title: "a conversation has one run at a time, and a run id one use",
  hints: [
    "Two requests can both see that nothing is active. Only a constraint can choose between them.",
    "Make the run id the primary key, and add a unique index on the conversation WHERE it is running.",
  ],
  async run(world) {
    const ledger = await Ledger.open(world);
    const first = requestFor(world, { conversationId: `O'Brien's ${world.random.hex(4)}` });
    const { runId, conversationId } = first;
    const next = (): RunRequest => requestFor(world, { conversationId });

    const held = await holdAt(world, 1, () => ledger.run(first));
    await ledger.expectRefused(next(), "conversation-busy", "A second run in one conversation");
    await ledger.expectRefused(requestFor(world, { runId }), "run-id-reused", "An active run's id");
    await inCase("for another conversation of the same customer", async () =>
      expectEnding(
        await ledger.run(requestFor(world)),
        "done",
        "Only its own conversation is busy.",
      ),
    );
    held.release();
    await held.running;
    await migratedPool(world);
    await ledger.expectRefused(requestFor(world, { runId }), "run-id-reused", "A used run id");
    const badLimits = requestFor(world, { limits: { maxTokens: -1 } });
    await ledger.expectRefused(badLimits, "bad-limits", "A negative budget");
    const badModel = requestFor(world, { limits: { model: "gpt-4.1" } });
    await ledger.expectRefused(badModel, "bad-limits", "An unknown model key");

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
      hints: !found.includes("done")
        ? [
            "Neither run could start, although the conversation's earlier run had ended.",
            "Mark the row as no longer running when you settle it, and limit the unique index to running rows.",
          ]
        : undefined,
    });
  },
};

export const settlesOnce: Check = {
  id: "settles-once",
  title: "onSettle runs once, however the run ends",
  hints: [
    "runLive turns every ending into an outcome, so there is one place to settle: after it.",
    "stop() only aborts. It leaves the settling to the run that it stops.",
  ],
  async run(world) {
    const ledger = await Ledger.open(world);
    const stop = await loadStop(world);
    const expectOnce = (request: RunRequest, run: Run, status: string): void => {
      const advice = "Settle in one place, which every ending passes through, and await it.";
      expectEnding(run, status, "Does runSettled give runLive's outcome back?");
      ledger.expectSettled(request, [status], advice);
      ledger.expectUsage(
        request,
        run.calls,
        "Is onSettle given the outcome's usage? The last checkpoint is one call behind it.",
      );
    };

    // One conversation throughout, which each ending must leave free.
    const { conversationId } = world.context();
    const next = (overrides?: Partial<RunRequest>): RunRequest =>
      requestFor(world, { conversationId, ...overrides });

    const blocked = next({ text: BAD_MESSAGES.off_topic });
    await inCase("when a message is blocked", async () =>
      expectOnce(blocked, await ledger.run(blocked), "blocked"),
    );
    const limited = next({ limits: { maxTokens: 0 } });
    await inCase("when a run has no budget", async () =>
      expectOnce(limited, await ledger.run(limited), "limited"),
    );
    const done = next();
    await inCase("when a run has finished", async () =>
      expectOnce(done, await ledger.run(done), "done"),
    );

    const stopped = next();
    const held = await holdAt(world, 3, () => ledger.run(stopped));
    stop(stopped.conversationId);
    await inCase("when a run is stopped", async () =>
      expectOnce(stopped, await held.running, "stopped"),
    );

    const late = next();
    late.session = new FinishingSession(() => stop(late.conversationId));
    const lateRun = await ledger.run(late);
    const status = lateRun.value?.status === "done" ? "done" : "stopped";
    await inCase("when a run is stopped as it finishes", () => expectOnce(late, lateRun, status));

    const failed = next();
    world.api.faults.add("provider-500");
    await inCase("when the provider fails", async () =>
      expectOnce(failed, await ledger.run(failed), "failed"),
    );

    await ledger.expectRefused(next({ runId: failed.runId }), "run-id-reused", "A failed run's id");

    await ledger.sweep(0);
    for (const [request, ending] of [
      [blocked, "blocked"],
      [limited, "limited"],
      [stopped, "stopped"],
      [done, "done"],
      [failed, "failed"],
    ] as const) {
      const advice = "Does settling mark the row, and does the sweep leave such rows alone?";
      await inCase("after a run has ended and a sweep has run", () =>
        ledger.expectSettled(request, [ending], advice),
      );
    }
  },
};

export const sweepsLostRuns: Check = {
  id: "sweep",
  title: "a sweep settles a killed run, and no run is settled twice",
  hints: [
    "A killed process leaves only its row. Save the usage there from runLive's checkpoint.",
    "Claim with UPDATE … WHERE it is still running … RETURNING, and call onSettle for the rows returned.",
  ],
  async run(world) {
    const ledger = await Ledger.open(world);
    const killed = requestFor(world, { text: HOW_TO });
    const { db: _db, session: _session, ...plain } = killed;
    const doomed = await world.startProcess();
    await holdAt(world, 3, () => doomed.run(runElsewhere, plain));
    await doomed.kill();
    const killedCalls = [...world.api.calls];

    const slow = requestFor(world, { conversationId: killed.conversationId });
    await ledger.expectRefused(slow, "conversation-busy", "A run beside another process's");
    await ledger.sweep(HOUR_MS);
    await inCase("when a run has been silent for less than staleMs", () =>
      ledger.expectSettled(killed, [], "It may still be alive. Is staleMs read as milliseconds?"),
    );

    const claim =
      "Is the claim one conditional write, and onSettle called only if it changed a row?";
    const lively = requestFor(world);
    const waiting = await holdAt(world, 2, () => ledger.run(lively));
    await sleep(STALE_MS + CLOCK_SLACK_MS);
    const wokenAt = performance.now();
    const awake = await holdAt(world, 1, () => {
      waiting.release();
      return waiting.running;
    });
    await Promise.all([ledger.sweep(STALE_MS), ledger.sweep(STALE_MS)]);
    // On a busy machine, the run may really have gone quiet again by now.
    if (performance.now() - wokenAt < STALE_MS - CLOCK_SLACK_MS) {
      await inCase("when a run is older than staleMs, but has just made a model call", () =>
        ledger.expectSettled(
          lively,
          [],
          "Does each checkpoint save the time, and does the sweep go by that?",
        ),
      );
    }
    await inCase(
      `after two sweeps at once, with a staleMs of ${STALE_MS}, over a run killed before that`,
      () => ledger.expectSettled(killed, ["lost"], `${claim} Is staleMs read as milliseconds?`),
    );
    await inCase("for a run killed during the researcher's call", () =>
      ledger.expectUsage(
        killed,
        killedCalls,
        "Is the checkpoint awaited before every model call, nested ones too, and saved in the row?",
      ),
    );

    const { runId } = killed;
    await ledger.expectRefused(requestFor(world, { runId }), "run-id-reused", "A lost run's id");

    // This one has a checkpoint still to come, which must not bring it back to life.
    const held = await holdAt(world, 2, () => ledger.run(slow));
    await ledger.sweep(0);
    for (const request of [lively, slow]) {
      await inCase("after one sweep over two silent runs", async () =>
        ledger.expectSettled(
          request,
          ["lost"],
          "Does a sweep take every such run, and await onSettle?",
        ),
      );
    }
    held.release();
    awake.release();
    // A run that was swept may end in any way.
    await Promise.allSettled([held.running, awake.running]);
    await ledger.sweep(0);
    await inCase("when a slow run is swept and then finishes", () =>
      ledger.expectSettled(slow, ["lost"], claim),
    );

    const raced = requestFor(world);
    await ledger.runAgainstSweep(raced);
    const first = ledger.settlements.find((each) => each?.runId === raced.runId);
    const status = first?.status === "lost" ? "lost" : "done";
    await inCase("when a sweep comes just as a run settles", () =>
      ledger.expectSettled(raced, [status], claim),
    );
  },
};
