// The child's side of `run`, `trace`, `chat`, `eval` and the playground.

import { inspect } from "node:util";
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import { DB_FAULTS, STATUS_PAGE_FAULTS } from "../../../fixtures/acme/faults.ts";
import type { Peer } from "../../protocol/channel.ts";
import type { RunnerApi } from "../../protocol/checks.ts";
import { type JobOutcome, type JobRequest, type JobSetup, TABLES } from "../../protocol/jobs.ts";
import { notCounting, startTimeLimit } from "../limits/watchdog.ts";
import { causesIn, judge } from "../verdict/judge.ts";
import { enterWorld } from "../world/current-world.ts";
import { failWhenIdle } from "../world/fail-when-idle.ts";
import { letShortTimersRun } from "../world/learner-clock.ts";
import { recordingOf } from "../world/recording.ts";
import { ChildWorld } from "../world/world.ts";
import { JOBS } from "./jobs.ts";
import { exportTraces, liveHandler } from "./live-api.ts";
import { withModelBlamed } from "./model-blame.ts";

/** Unlike checks, jobs share one world and one load of the learner's code, as a server's requests do. */
let shared: ChildWorld | undefined;

export async function runJob(
  { name, input, setup, limitMs }: JobRequest,
  runner: Peer<RunnerApi>,
): Promise<JobOutcome> {
  shared ??= await openWorld(setup, runner);
  const world = shared;
  const stopWatching = failWhenIdle(world);
  const liftLimit = startTimeLimit(limitMs);
  let value: unknown;
  let thrown: { error: unknown } | undefined;
  try {
    const running = JOBS[name](world, input as never, setup, runner);
    value = await Promise.race([
      running.then((result) => letShortTimersRun().then(() => result)),
      world.interrupted,
    ]);
  } catch (error) {
    thrown = { error };
  } finally {
    stopWatching();
    liftLimit();
  }

  const outcome: JobOutcome = {
    ...judge(world, thrown),
    value,
    recording: recordingOf(world),
    // A check passes over tool errors under a fault. Whoever turned the fault on wants to see them.
    warnings: [
      ...new Map([...causesIn(world), ...world.toolErrors].map((one) => [one.text, one])).values(),
    ],
    graderFault: world.api.crashes.length > 0 ? inspect(world.api.crashes[0]) : undefined,
  };
  if (setup.live?.exportsTraces) await exportTraces(world.traces);
  clearLogs(world);
  return setup.live ? withModelBlamed(outcome) : outcome;
}

async function openWorld(setup: JobSetup, runner: Peer<RunnerApi>): Promise<ChildWorld> {
  const { view, seed, idSalt, faults = [], live } = setup;
  const world = new ChildWorld(
    view,
    seed,
    {
      emptyDatabase: () => notCounting(runner.emptyDatabase()),
      loading: (path, isDone) => runner.loading(path, isDone),
    },
    idSalt,
  );
  world.useBrain();
  // Between two jobs nothing waits for it.
  world.interrupted.catch(() => {});
  // The same seed gives the records the ids that they had.
  for (const record of setup.tables?.[TABLES.refunds] ?? []) {
    await world.db.createRefundRequest(record as RefundRecord);
  }
  for (const fault of faults) partWith(fault, world).faults.add(fault);
  if (live) world.handlers.unshift(liveHandler(world.api, runner));

  enterWorld(world, () => {
    if (live?.docsStoreId) process.env.DOCS_VECTOR_STORE_ID = live.docsStoreId;
  });
  return world;
}

function partWith(fault: string, { api, db, statusPage }: ChildWorld): { faults: Set<string> } {
  if (fault in DB_FAULTS) return db;
  return fault in STATUS_PAGE_FAULTS ? statusPage : api;
}

/** Each job reports only what happened during it. */
function clearLogs({ api, db, traces, toolErrors, blockedUrls, trail }: ChildWorld): void {
  trail.runs.clear();
  const logs = [api.calls, api.requests, api.refusals, db.calls, toolErrors, blockedUrls];
  for (const log of [...logs, traces.started, traces.spans]) log.length = 0;
}
