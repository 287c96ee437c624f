// What a conversation needs in order to go on after a restart. Its history is the session's job.
import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { z } from "zod";
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { UsageError } from "../../errors.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { readStored, statePath, storedNames, writeStored } from "../../workspace/stored-file.ts";
import { type ChatOptions, CUSTOMERS, PLANS } from "./chat-options.ts";

const VERSION = 1;
/** Traces of checks start with a step's number, so no chat can take one of their names. */
const NAME = /^[a-z][a-z0-9_-]{0,39}$/;

const chatSchema = z.object({
  version: z.literal(VERSION),
  /** Also names the conversation's schema in Postgres. */
  conversationId: z.string().regex(/^conv_[0-9a-f]+$/),
  seed: z.number(),
  customer: z.enum(CUSTOMERS),
  plan: z.enum(PLANS),
  isLive: z.boolean(),
  isReplay: z.boolean().optional(),
  /** Where its session is, once it has one. A server's URL may hold a password, and is not kept. */
  storage: z.enum(["pglite", "server"]).optional(),
  refunds: z.array(
    z.object({
      id: z.string(),
      // A learner's tool may have sent anything, and the fake database took it.
      customerId: z.unknown().optional(),
      invoiceId: z.unknown().optional(),
      reason: z.unknown().optional(),
      idempotencyKey: z.unknown().optional(),
    }),
  ),
  messages: z.array(z.object({ text: z.string(), reply: z.string().optional() })),
});

export type ChatRecord = z.infer<typeof chatSchema>;

/** The conversation that the arguments name: a given one, the latest, or a new one. */
export function chooseChatName(given: string | undefined, resume = false): string {
  const names = chatNames();
  const name = given?.toLowerCase() ?? (resume ? names[0] : freeName(names));
  if (name === undefined) {
    throw new UsageError("There is no conversation to resume. To start one: pnpm lab chat");
  }
  if (/^\d+$/.test(name)) {
    throw new UsageError(`To talk to step ${name}'s desk: pnpm lab chat --step ${name}`);
  }
  if (!NAME.test(name)) {
    throw new UsageError(
      `"${given}" cannot name a conversation. Start with a letter, and use up to 40 letters, ` +
        "digits, - and _. Messages are typed once the chat has started.",
    );
  }
  if (resume && !names.includes(name)) {
    throw new UsageError(
      `There is no conversation "${name}". Saved: ${names.join(", ") || "none"}.`,
    );
  }
  return name;
}

export function openChat(name: string, options: ChatOptions): ChatRecord {
  if (!chatNames().includes(name)) return newChat(options);
  const record = readStored(fileOf(name), VERSION, chatSchema);
  const refuse = (how: string): never => {
    throw new UsageError(
      `"${name}" began ${how}. Resume it that way, or start a new conversation.`,
    );
  };
  for (const flag of ["customer", "seed"] as const) {
    if ((options[flag] ?? record[flag]) !== record[flag]) refuse(`with --${flag} ${record[flag]}`);
  }
  if (record.isReplay || options.replay) {
    throw new UsageError(
      `A replay is a conversation of its own, so "${name}" cannot be resumed. Start a new one.`,
    );
  }
  // Each API refuses the ids of items that the other has made.
  if (record.isLive !== Boolean(options.live)) refuse(`${withOrWithout(record.isLive)} --live`);
  if (record.storage && record.storage !== storageOf(options)) {
    refuse(`${withOrWithout(record.storage === "server")} --database-url`);
  }
  return { ...record, plan: options.plan ?? record.plan };
}

export function saveChat(name: string, record: ChatRecord): void {
  writeStored(fileOf(name), record);
}

export function storageOf({ databaseUrl }: ChatOptions): ChatRecord["storage"] {
  return databaseUrl === undefined ? "pglite" : "server";
}

function newChat({
  seed = DEFAULT_SEED,
  customer = "own",
  plan,
  live,
  replay,
}: ChatOptions): ChatRecord {
  return {
    version: VERSION,
    conversationId: `conv_${randomBytes(6).toString("hex")}`,
    seed,
    customer,
    plan: plan ?? generateCustomers(seed)[customer].plan,
    isLive: Boolean(live || replay),
    ...(replay && { isReplay: true }),
    refunds: [],
    messages: [],
  };
}

/** The latest first. */
function chatNames(): string[] {
  const changedAt = (name: string): number => statSync(fileOf(name)).mtimeMs;
  return storedNames(statePath("chats")).sort((a, b) => changedAt(b) - changedAt(a));
}

function freeName(names: string[]): string {
  const numbers = names.map((name) => Number(/^chat-(\d{1,9})$/.exec(name)?.[1] ?? 0));
  return `chat-${Math.max(0, ...numbers) + 1}`;
}

function withOrWithout(isWith: boolean): string {
  return isWith ? "with" : "without";
}

function fileOf(name: string): string {
  return statePath("chats", `${name}.json`);
}
