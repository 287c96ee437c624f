import { inspect } from "node:util";
import { parseScript, SCRIPT_VERSION } from "../../fixtures/openai/cues/script.ts";
import { LearnerError } from "../course/learner-error.ts";
import type { Peer } from "../protocol/channel.ts";
import type { RunnerApi } from "../protocol/checks.ts";
import type { ExampleOutcome, ExampleRequest } from "../protocol/examples.ts";
import { notCounting, startTimeLimit } from "./limits/watchdog.ts";
import { ModuleLoader } from "./loader/module-loader.ts";
import { judge } from "./verdict/judge.ts";
import { enterWorld } from "./world/current-world.ts";
import { failWhenIdle } from "./world/fail-when-idle.ts";
import { recordingOf } from "./world/recording.ts";
import { ChildWorld } from "./world/world.ts";

const SEED = 1;
const TEST_SIGNS = { passed: "✓", failed: "✗", skipped: "↓" };

/** Runs a lesson's example as a learner's code runs, in a new world whose model has only its cues. */
export async function runExample(
  request: ExampleRequest,
  runner: Peer<RunnerApi>,
): Promise<ExampleOutcome> {
  const world = new ChildWorld(request.view, SEED, {
    emptyDatabase: () => notCounting(runner.emptyDatabase()),
    loading: async () => {},
  });
  world.api.fallback = undefined;
  const stopWatching = failWhenIdle(world);
  const liftLimit = startTimeLimit(request.limitMs);
  let thrown: { error: unknown } | undefined;
  try {
    await Promise.race([enterWorld(world, () => play(world, request)), world.interrupted]);
  } catch (error) {
    thrown = { error };
  } finally {
    stopWatching();
    liftLimit();
    await world.close();
  }
  return {
    ...judge(world, thrown),
    printed: world.printed(),
    recording: recordingOf(world),
    graderFault: world.api.crashes.length > 0 ? inspect(world.api.crashes[0]) : undefined,
  };
}

async function play(world: ChildWorld, request: ExampleRequest): Promise<void> {
  const { cues, path } = request;
  if (cues?.trim())
    world.api.cue(...parseScript(`version: ${SCRIPT_VERSION}\ncues:\n${cues}`, "cues"));
  if (request.needsDatabase) process.env.DATABASE_URL = await databaseUrlOf(world);
  if (request.isTest) await printTests(world, path);
  else {
    await new ModuleLoader(world.view).runAsScript(path);
    await new Promise((resolve) => process.once("beforeExit", resolve));
  }
  // An example that catches errors would otherwise show a mistake in its cues as the SDK's doing.
  const [mistake] = world.api.cueErrors;
  if (mistake) throw new LearnerError(mistake.message, {});
}

async function databaseUrlOf(world: ChildWorld): Promise<string> {
  // This lets the process reach the database.
  await world.postgres();
  const { user, host, port, database } = (await world.databaseAddress()).settings;
  return `postgres://${user}@${host}:${port}/${database}`;
}

async function printTests(world: ChildWorld, path: string): Promise<void> {
  for (const { name, status, errors } of await world.runTests(path)) {
    console.log(`${TEST_SIGNS[status]} ${name}`);
    for (const { message } of errors) console.log(message.replace(/^(?=.)/gm, "  "));
  }
}
