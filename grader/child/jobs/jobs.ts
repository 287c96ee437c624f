// What commands do with a learner's code. A job's input and result are plain data.

import type { Session } from "@openai/agents";
import type { RoutedMessage } from "../../../fixtures/acme/messages.ts";
import { stepById } from "../../course/course.ts";
import { isDeskStep } from "../../course/desk.ts";
import { sessionsStep, triageStep } from "../../course/steps/index.ts";
import type {
  CustomerMessage,
  DeskReply,
  JobHost,
  JobInput,
  JobName,
  JobValue,
  StageSetup,
} from "../../protocol/jobs.ts";
import { Desk } from "../../toolbox/desk/desk.ts";
import { ModuleLoader } from "../loader/module-loader.ts";
import type { ChildWorld } from "../world/world.ts";
import { openPlay, playMessage } from "./play.ts";

type Job<Name extends JobName> = (
  world: ChildWorld,
  input: JobInput<Name>,
  setup: StageSetup,
  host: JobHost,
) => Promise<JobValue<Name>>;

export const JOBS: { [Name in JobName]: Job<Name> } = {
  runScript,
  openDesk,
  sendMessage,
  routeMessage,
  playWave,
  readHistoryBudget,
  openPlay,
  playMessage,
};

let desk: Desk | undefined;
let migrated: Promise<void> | undefined;

async function runScript(world: ChildWorld, path: string): Promise<number> {
  world.lastLoaded = { file: path };
  await new ModuleLoader(world.view).runAsScript(path);
  await new Promise((resolve) => process.once("beforeExit", resolve));
  return Number(process.exitCode ?? 0);
}

async function openDesk(world: ChildWorld, stepId: string, setup: StageSetup): Promise<void> {
  if (setup.database) {
    const migrate = await world.load(sessionsStep, "migrate");
    migrated ??= migrate(await world.postgres());
    await migrated;
  }
  const step = stepById(stepId);
  if (!isDeskStep(step)) throw new Error(`${stepId} has no desk.`);
  desk ??= await Desk.open(world, step);
}

async function sendMessage(
  world: ChildWorld,
  { stepId, text, customer, plan, conversationId, abortAfterMs }: CustomerMessage,
  setup: StageSetup,
): Promise<DeskReply> {
  await openDesk(world, stepId, setup);
  world.api.typed.push(text);
  const { result } = await (desk as Desk).send(text, {
    customerId: world.customers[customer].id,
    plan,
    conversationId,
    signal: AbortSignal.timeout(abortAfterMs),
    ...(setup.database && { session: await sessionOf(world, conversationId) }),
  });
  const { status, reply, handledBy } = result;
  return { status, reply, handledBy: typeof handledBy === "string" ? handledBy : undefined };
}

async function sessionOf(world: ChildWorld, conversationId: string): Promise<Session> {
  const PostgresSession = await world.load(sessionsStep, "PostgresSession");
  return new PostgresSession(await world.postgres(), conversationId);
}

async function routeMessage(world: ChildWorld, { text, to }: RoutedMessage): Promise<boolean> {
  const routesCorrectly = await world.load(triageStep, "routesCorrectly");
  return (await routesCorrectly(text, to, world.context())) === true;
}

async function playWave(
  world: ChildWorld,
  { night, wave }: JobInput<"playWave">,
  { live }: StageSetup,
): Promise<JobValue<"playWave">> {
  const shift = await import("../../checks/night-shift/shift.ts");
  return shift.playWave(world, night, wave, Boolean(live));
}

async function readHistoryBudget(world: ChildWorld, _input: null): Promise<number | undefined> {
  const budget = await world.load(sessionsStep, "HISTORY_BUDGET_TOKENS");
  return typeof budget === "number" && budget > 0 && budget < Infinity ? budget : undefined;
}
