// What commands do with a learner's code. A job's input and result are plain data.

import type { RoutedMessage } from "../../../fixtures/acme/messages.ts";
import { triageStep } from "../../course/steps/index.ts";
import type { JobHost, JobInput, JobName, JobSetup, JobValue } from "../../protocol/jobs.ts";
import { findTask } from "../../toolbox/acme/task.ts";
import { loadChecks } from "../loader/load-checks.ts";
import { ModuleLoader } from "../loader/module-loader.ts";
import type { ChildWorld } from "../world/world.ts";
import { openTalk, readHistoryBudget, say } from "./talk.ts";

type Job<Name extends JobName> = (
  world: ChildWorld,
  input: JobInput<Name>,
  setup: JobSetup,
  host: JobHost,
) => Promise<JobValue<Name>>;

export const JOBS: { [Name in JobName]: Job<Name> } = {
  runScript,
  openTalk,
  say,
  routeMessage,
  runTask,
  readHistoryBudget,
};

async function runScript(world: ChildWorld, path: string): Promise<number> {
  world.lastLoaded = { file: path };
  await new ModuleLoader(world.view).runAsScript(path);
  await new Promise((resolve) => process.once("beforeExit", resolve));
  return Number(process.exitCode ?? 0);
}

async function routeMessage(world: ChildWorld, { text, to }: RoutedMessage): Promise<boolean> {
  const routesCorrectly = await world.load(triageStep, "routesCorrectly");
  return (await routesCorrectly(text, to, world.context())) === true;
}

async function runTask(world: ChildWorld, { name, input }: JobInput<"runTask">): Promise<unknown> {
  await loadChecks(world.view);
  return findTask(name)(world, input);
}
