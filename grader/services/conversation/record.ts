// What a conversation needs in order to go on after a restart. What its runs did is in its trace.
import { randomBytes } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { z } from "zod";
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { ALL_FAULTS, type Fault } from "../../../fixtures/acme/faults.ts";
import { type PlayedAnswer, TABLES, type Tables } from "../../protocol/jobs.ts";
import type { CheckReport } from "../../protocol/report.ts";
import { takeLock } from "../../workspace/lock.ts";
import { readStored, statePath, storedNames, writeStored } from "../../workspace/stored-file.ts";
import { applyChanges } from "./changes.ts";
import { CUSTOMERS, DECISIONS, PLANS, type Settings } from "./settings.ts";

const VERSION = 2;

const conversationId = z.string().regex(/^conv_[0-9a-f]+$/);
const who = { customer: z.enum(CUSTOMERS), plan: z.enum(PLANS) };
const changes = z.record(z.string(), z.object({ kept: z.number(), added: z.array(z.unknown()) }));

export const settingsSchema = z.object({
  ...who,
  faults: z.array(z.enum(Object.keys(ALL_FAULTS) as Fault[])).max(100),
  startsAnew: z.boolean().optional(),
});

const messageSchema = z.object({
  text: z.string(),
  /** Set on a person's decision about the pause of an earlier message, which is given by its place. */
  decides: z.object({ message: z.number(), decision: z.enum(DECISIONS) }).optional(),
  ...who,
  conversationId,
  /** "waiting" is for the person who plays the model. */
  status: z.enum(["running", "waiting", "done", "stopped"]),
  /** Set when a person is the model: their answers, in the order that they gave them. */
  answers: z.array(z.tuple([z.string(), z.custom<PlayedAnswer>()])).optional(),
  reply: z
    .object({
      status: z.string(),
      reply: z.string(),
      handledBy: z.string().optional(),
      approvalId: z.string().optional(),
    })
    .optional(),
  failure: z.custom<CheckReport>((value) => typeof Object(value).status === "string").optional(),
  warnings: z.array(z.string()),
  output: z.string(),
  changes,
});

const common = {
  /** The first message's. It also names the conversation's schema in Postgres. */
  conversationId,
  seed: z.number(),
  isLive: z.boolean(),
  isReplay: z.boolean().optional(),
  /** The real model is that of `--local`. */
  isLocal: z.boolean().optional(),
  /** Where its database is kept, if it has one. A server's URL may hold a password, and is not stored. */
  storage: z.enum(["pglite", "server", "record"]).optional(),
};

const recordSchema = z.object({
  version: z.literal(VERSION),
  ...common,
  /** Left out of a chat that follows the learner's latest step. */
  stepId: z.string().optional(),
  settings: settingsSchema,
  /** What the tables held before the first message. */
  start: changes,
  messages: z.array(messageSchema),
});

export type ConversationRecord = z.infer<typeof recordSchema>;
export type Message = z.infer<typeof messageSchema>;

const firstVersion = z
  .object({
    version: z.literal(1),
    ...common,
    ...who,
    refunds: z.array(z.unknown()),
    messages: z.array(z.object({ text: z.string(), reply: z.string().optional() })),
  })
  .transform(
    ({ customer, plan, refunds, messages, ...rest }): ConversationRecord => ({
      ...rest,
      version: VERSION,
      settings: { customer, plan, faults: [] },
      start: { [TABLES.refunds]: { kept: 0, added: refunds } },
      messages: messages.map(({ text, reply }) => ({
        ...{ text, customer, plan, conversationId: rest.conversationId, status: "done" },
        reply: reply === undefined ? undefined : { status: "replied", reply },
        ...{ warnings: [], output: "", changes: {} },
      })),
    }),
  );

export function newRecord(
  fields: Pick<
    ConversationRecord,
    "seed" | "isLive" | "isReplay" | "isLocal" | "stepId" | "storage"
  >,
  { customer = "own", plan, faults = [] }: Partial<Settings> = {},
): ConversationRecord {
  const settings = {
    customer,
    plan: plan ?? generateCustomers(fields.seed)[customer].plan,
    faults,
  };
  const conversationId = newConversationId();
  return { version: VERSION, conversationId, ...fields, settings, start: {}, messages: [] };
}

/** All that was stored once the first `count` messages had run. */
export function tablesAfter({ start, messages }: ConversationRecord, count: number): Tables {
  return applyChanges([start, ...messages.slice(0, count).map(({ changes }) => changes)]);
}

export function newConversationId(): string {
  return `conv_${randomBytes(6).toString("hex")}`;
}

/** Undefined when there is none of that name. */
export function readRecord(name: string): ConversationRecord | undefined {
  if (!existsSync(fileOf(name))) return undefined;
  const record = readStored(fileOf(name), VERSION, z.union([recordSchema, firstVersion]));
  const last = record.messages.at(-1);
  if (last?.status === "running") last.status = "stopped";
  // Until a message is sent, the fake services start with the rows that the lab has now.
  return last || record.start[TABLES.refunds]?.added.length ? record : { ...record, start: {} };
}

export function saveRecord(name: string, record: ConversationRecord): void {
  writeStored(fileOf(name), record);
}

/** Gives the function that releases it. */
export function lockRecord(name: string): () => void {
  const whenHeld = `"${name}" is open in another terminal. To start another: pnpm lab chat NAME`;
  return takeLock(lockOf(name), whenHeld);
}

export function expectUnlocked(name: string): void {
  if (existsSync(lockOf(name)))
    takeLock(lockOf(name), `"${name}" is open in a terminal. Leave it there first.`)();
}

/** The latest first. */
export function recordNames(): string[] {
  return storedNames(statePath("chats")).sort((a, b) => savedAt(b) - savedAt(a));
}

export function savedAt(name: string): number {
  return statSync(fileOf(name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function fileOf(name: string): string {
  return statePath("chats", `${name}.json`);
}

function lockOf(name: string): string {
  return statePath("chats", `${name}.lock`);
}
