import { inspect } from "node:util";
import { LearnerError } from "../course/learner-error.ts";
import { CheckFailure } from "../kit/check.ts";
import type { Peer } from "../protocol/channel.ts";
import type { CheckOutcome, CheckRequest, RunnerApi } from "../protocol/checks.ts";
import { hideAdditions, IS_CONFINED } from "./guard/guard.ts";
import { notCounting, startTimeLimit } from "./limits/watchdog.ts";
import { loadChecks } from "./loader/load-checks.ts";
import { judge } from "./verdict/judge.ts";
import { expectCuesFollowed } from "./verdict/missed-cues.ts";
import { enterWorld } from "./world/current-world.ts";
import { failWhenIdle } from "./world/fail-when-idle.ts";
import { letShortTimersRun } from "./world/learner-clock.ts";
import { recordingOf } from "./world/recording.ts";
import { ChildWorld } from "./world/world.ts";

const FAILURES: Record<NonNullable<CheckRequest["control"]>, () => Error> = {
  finding: () => new CheckFailure({ expected: "It works.", happened: "It did not.", file: "" }),
  todo: () => new Error("TODO: write this"),
};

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
      expectCuesFollowed(world);
      if (request.control) throw FAILURES[request.control]();
    });
    await Promise.race([running, world.interrupted]);
  } catch (error) {
    thrown = { error };
  } finally {
    hideAdditions();
    stopWatching();
    await world.close();
  }

  const lostMs = liftLimit();
  // Until the next check, so that code which keeps this outcome from the runner is stopped too.
  if (IS_CONFINED) startTimeLimit(request.limitMs);
  const outcome = judge(world, thrown, check);
  return {
    ...outcome,
    lostMs,
    notes: world.notes,
    figures: world.figures,
    recording: request.wantsRecording && outcome.failure ? recordingOf(world) : undefined,
    graderFault: world.api.crashes.length > 0 ? inspect(world.api.crashes[0]) : undefined,
  };
}
