import { inspect } from "node:util";
import { LearnerError } from "../course/learner-error.ts";
import type { Peer } from "../protocol/channel.ts";
import type { CheckOutcome, CheckRequest, RunnerApi } from "../protocol/checks.ts";
import { notCounting, startTimeLimit } from "./limits/watchdog.ts";
import { loadChecks } from "./load-checks.ts";
import { judge } from "./verdict/judge.ts";
import { expectCuesFollowed } from "./verdict/missed-cues.ts";
import { enterWorld } from "./world/current-world.ts";
import { failWhenIdle } from "./world/fail-when-idle.ts";
import { letShortTimersRun } from "./world/learner-clock.ts";
import { recordingOf } from "./world/recording.ts";
import { ChildWorld } from "./world/world.ts";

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
