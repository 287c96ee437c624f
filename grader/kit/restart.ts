// The desk in a process of its own, on step 6's Postgres session, for checks that kill it.
import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";
import type { Subprocess } from "../child/world/subprocess.ts";
import type { World } from "../child/world/world.ts";
import {
  type DeskArgs,
  type DeskResult,
  type Exchange,
  expectDeskResult,
  type HandleSupportMessage,
} from "./desk.ts";
import { observe } from "./model-calls.ts";
import { defineTask, type Site } from "./task.ts";

export const SESSION_FILE = "06-sessions/postgres-session.ts";

export type Migrate = (pool: pg.Pool) => Promise<void>;
export type SessionClass = new (pool: pg.Pool, conversationId: string) => Session;

type Message = Pick<DeskArgs, "customerId" | "plan" | "conversationId" | "text">;

/** Starts up as a server does: migrates, then opens the conversation. */
export async function openPostgresSession(site: Site, conversationId: string): Promise<Session> {
  const migrate = await site.load<Migrate>(SESSION_FILE, "migrate");
  const PostgresSession = await site.load<SessionClass>(SESSION_FILE, "PostgresSession");
  const pool = await site.postgres();
  await migrate(pool);
  return new PostgresSession(pool, conversationId);
}

interface Served {
  result: Pick<DeskResult, "status" | "reply">;
  /** What the session held before the message, and after it. */
  before: AgentInputItem[];
  after: AgentInputItem[];
}

const serveMessage = defineTask(
  "serve-message",
  async (site, { file, message }: { file: string; message: Message }): Promise<Served> => {
    const handle = await site.load<HandleSupportMessage>(file, "handleSupportMessage");
    const session = await openPostgresSession(site, message.conversationId);
    const before = structuredClone(await session.getItems());
    const { signal } = new AbortController();
    const result = await handle({ ...message, db: site.db, session, signal });
    return {
      result: { status: result?.status, reply: result?.reply },
      before,
      after: await session.getItems(),
    };
  },
);

/** Has another process serve one message from the logged-in customer. */
export async function sendTo(
  world: World,
  server: Subprocess,
  { file, conversationId, text }: { file: string; conversationId: string; text: string },
): Promise<Exchange & Served> {
  const { customerId, plan } = world.context();
  const message = { customerId, plan, conversationId, text };
  const { value, calls } = await observe(world, () => server.run(serveMessage, { file, message }));
  expectDeskResult(value.result, text, file);
  return { ...value, text, calls };
}
