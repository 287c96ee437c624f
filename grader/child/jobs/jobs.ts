// What commands do with a learner's code. A job's input and result are plain data.

import type { Session } from "@openai/agents";
import type pg from "pg";
import type { RoutedMessage, Specialist } from "../../../fixtures/acme/messages.ts";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { Desk } from "../../kit/desk.ts";
import { BUDGET_FILE } from "../../kit/history.ts";
import type {
  CustomerMessage,
  DeskReply,
  JobInput,
  JobName,
  JobValue,
  StageSetup,
} from "../../protocol/jobs.ts";
import { ModuleLoader } from "../loader/module-loader.ts";
import type { World } from "../world/world.ts";

const SESSION_FILE = "06-sessions/postgres-session.ts";

type SessionClass = new (pool: pg.Pool, conversationId: string) => Session;
type RoutesCorrectly = (text: string, to: Specialist, context: SupportContext) => Promise<boolean>;

type Job<Name extends JobName> = (
  world: World,
  input: JobInput<Name>,
  setup: StageSetup,
) => Promise<JobValue<Name>>;

export const JOBS: { [Name in JobName]: Job<Name> } = {
  runScript,
  openDesk,
  sendMessage,
  routeMessage,
  readHistoryBudget,
};

let desk: Desk | undefined;
let migrated: Promise<void> | undefined;

async function runScript(world: World, path: string): Promise<number> {
  world.lastLoaded = { file: path };
  await new ModuleLoader(world.view).runAsScript(path);
  await new Promise((resolve) => process.once("beforeExit", resolve));
  return Number(process.exitCode ?? 0);
}

async function openDesk(world: World, stepId: string, setup: StageSetup): Promise<void> {
  if (setup.database) {
    const migrate = await world.load<(pool: pg.Pool) => Promise<void>>(SESSION_FILE, "migrate");
    migrated ??= migrate(await world.postgres());
    await migrated;
  }
  desk ??= await Desk.open(world, stepId);
}

async function sendMessage(
  world: World,
  { stepId, text, customer, plan, conversationId, abortAfterMs }: CustomerMessage,
  setup: StageSetup,
): Promise<DeskReply> {
  await openDesk(world, stepId, setup);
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

async function sessionOf(world: World, conversationId: string): Promise<Session> {
  const PostgresSession = await world.load<SessionClass>(SESSION_FILE, "PostgresSession");
  return new PostgresSession(await world.postgres(), conversationId);
}

async function routeMessage(world: World, { text, to }: RoutedMessage): Promise<boolean> {
  const file = "03-triage/routing-eval.ts";
  const routesCorrectly = await world.load<RoutesCorrectly>(file, "routesCorrectly");
  return (await routesCorrectly(text, to, world.context())) === true;
}

async function readHistoryBudget(world: World, _input: null): Promise<number | undefined> {
  const budget = await world.load<unknown>(BUDGET_FILE, "HISTORY_BUDGET_TOKENS");
  return typeof budget === "number" && budget > 0 && budget < Infinity ? budget : undefined;
}
