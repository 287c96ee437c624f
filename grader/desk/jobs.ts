// What commands do with a learner's code. A job's input and result are plain data.
import type { Session } from "@openai/agents";
import type pg from "pg";
import type { SupportContext } from "../../fixtures/support-types.ts";
import { Desk, type DeskResult } from "../checks/support/desk.ts";
import { BUDGET_FILE } from "../checks/support/history.ts";
import type { RoutedMessage, Specialist } from "../checks/support/messages.ts";
import { ModuleLoader } from "../loader/module-loader.ts";
import type { World } from "../world/world.ts";
import type { CustomerMessage, StageSetup } from "./protocol.ts";

const SESSION_FILE = "06-sessions/postgres-session.ts";

export type DeskReply = Pick<DeskResult, "status" | "reply" | "handledBy">;

type SessionClass = new (pool: pg.Pool, conversationId: string) => Session;
type RoutesCorrectly = (text: string, to: Specialist, context: SupportContext) => Promise<boolean>;

export const JOBS = { runScript, openDesk, sendMessage, routeMessage, readHistoryBudget };

let desk: Desk | undefined;
let migrated: Promise<void> | undefined;

/** Runs a file until it has nothing left to do, and gives the exit code that it has set. */
async function runScript(world: World, path: string): Promise<number> {
  world.lastLoaded = { file: path };
  await new ModuleLoader(world.view).runAsScript(path);
  await new Promise((resolve) => process.once("beforeExit", resolve));
  return Number(process.exitCode ?? 0);
}

/** Loads all that a message will need, so that a mistake is heard of before one is typed. */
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
