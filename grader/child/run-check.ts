import { inspect } from "node:util";
import { LearnerError } from "../course/learner-error.ts";
import type { Peer } from "../protocol/channel.ts";
import type { CheckOutcome, CheckRequest, RunnerApi } from "../protocol/checks.ts";
import { judge } from "./judge.ts";
import { loadChecks } from "./load-checks.ts";
import { notCounting, startTimeLimit } from "./watchdog.ts";
import { enterWorld } from "./world/current-world.ts";
import { letShortTimersRun } from "./world/learner-clock.ts";
import { recordingOf } from "./world/recording.ts";
import { ChildWorld } from "./world/world.ts";

/** Time for an unreferenced timer, such as AbortSignal.timeout's, to wake an idle process. */
const IDLE_GRACE_MS = 1_500;

export async function runCheck(
  request: CheckRequest,
  runner: Peer<RunnerApi>,
): Promise<CheckOutcome> {
  const check = (await loadChecks(request.view)).find(({ id }) => id === request.checkId);
  if (!check) return { status: "failed", graderFault: `There is no check ${request.checkId}.` };

  const world = new ChildWorld(request.view, request.seed, {
    emptyDatabase: () => notCounting(runner.emptyDatabase()),
    async loading(path, isDone) {
      const problem = request.unusable[path];
      if (problem) throw new LearnerError(problem.text, problem);
      await runner.loading(path, isDone);
    },
  });
  const stopWatching = failWhenIdle(world);
  const liftLimit = startTimeLimit(request.limitMs);
  let thrown: { error: unknown } | undefined;
  try {
    const running = enterWorld(world, async () => {
      await check.run(world);
      await letShortTimersRun();
    });
    await Promise.race([running, world.interrupted]);
  } catch (error) {
    thrown = { error };
  } finally {
    stopWatching();
    await world.close();
  }

  const lostMs = liftLimit();
  const outcome = judge(world, thrown);
  return {
    ...outcome,
    lostMs,
    notes: world.notes,
    figures: world.figures,
    recording: request.wantsRecording && outcome.failure ? recordingOf(world) : undefined,
    graderFault: world.api.crashes.length > 0 ? inspect(world.api.crashes[0]) : undefined,
  };
}

/** With nothing left on the event loop, a promise can never settle: no need to wait out the clock. */
export function failWhenIdle(world: ChildWorld): () => void {
  let timer: NodeJS.Timeout | undefined;
  let activityWhenIdle = -1;
  const onIdle = (): void => {
    const activity = world.api.calls.length + world.db.calls.length;
    const isHeldByUs = [...world.api.faults, ...world.db.faults].some((name) => /hangs/.test(name));
    if (activity === activityWhenIdle && !isHeldByUs) {
      const text =
        "Your code waits for a promise that never settles: no request, timer or query was left " +
        "that could resolve it. Look for a `new Promise` that never calls `resolve`.";
      world.interrupt(new LearnerError(text, { kind: "timeout", at: world.lastLoaded }));
    }
    activityWhenIdle = activity;
    timer = setTimeout(() => {}, IDLE_GRACE_MS);
  };
  process.on("beforeExit", onIdle);
  return () => {
    process.off("beforeExit", onIdle);
    clearTimeout(timer);
  };
}
