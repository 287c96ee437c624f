// The desk in a process of its own, on step 6's Postgres session, for checks that kill it.
import type { AgentInputItem, Session } from "@openai/agents";
import type { DeskArgs, DeskResult, DeskStep } from "../../course/contract/desk.ts";
import { fileOf } from "../../course/step.ts";
import { sessionsStep } from "../../course/steps/index.ts";
import { defineTask, type SecondProcess, type Site } from "../acme/task.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { observe } from "../evidence/model-calls.ts";
import { type Exchange, expectDeskResult, learnByDesk } from "./desk.ts";

export const SESSION_FILE = "06-sessions/postgres-session.ts";

type Message = Pick<DeskArgs, "customerId" | "plan" | "conversationId" | "text">;

/** Starts up as a server does: migrates, then opens the conversation. */
export async function openPostgresSession(site: Site, conversationId: string): Promise<Session> {
  const migrate = await site.load(sessionsStep, "migrate");
  const PostgresSession = await site.load(sessionsStep, "PostgresSession");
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
  async (site, { step, message }: { step: DeskStep; message: Message }): Promise<Served> => {
    const handle = await site.load(step, "handleSupportMessage");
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
  world: AcmeWorld,
  server: SecondProcess,
  { step, conversationId, text }: { step: DeskStep; conversationId: string; text: string },
): Promise<Exchange & Served> {
  const { customerId, plan } = world.context();
  learnByDesk(world, step);
  world.model.cue(text);
  const message = { customerId, plan, conversationId, text };
  const { value, calls } = await observe(world, () => server.run(serveMessage, { step, message }));
  expectDeskResult(value.result, text, fileOf(step, "handleSupportMessage"));
  return { ...value, text, calls };
}
