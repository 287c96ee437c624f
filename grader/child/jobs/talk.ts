// A conversation's jobs: one message at a time to whatever a step has to talk to.
import { setTimeout as sleep } from "node:timers/promises";
import { type AgentInputItem, MemorySession, type Session } from "@openai/agents";
import { isDeskStep } from "../../course/contract/desk.ts";
import { stepById } from "../../course/course.ts";
import { sessionsStep } from "../../course/steps/index.ts";
import {
  type Answer,
  type JobHost,
  type JobInput,
  type JobSetup,
  TABLES,
  type Tables,
  type TalkInfo,
  tablesOf,
  type Utterance,
} from "../../protocol/jobs.ts";
import { deskTalk } from "../../toolbox/desk/desk-talk.ts";
import { Chat } from "../../toolbox/talk/chat.ts";
import type { Talk } from "../../toolbox/talk/talk.ts";
import { loadTalk } from "../loader/load-checks.ts";
import { recordingOf } from "../world/recording.ts";
import type { ChildWorld } from "../world/world.ts";
import { playedModel } from "./played-model.ts";
import { readRows, restoreRows } from "./postgres-rows.ts";
import { wiresOf } from "./wires.ts";

/** The fake answers at once, and nobody could watch that. Only the first calls are held back. */
const PACE_MS = 300;
const PACED_CALLS = 6;
const REPORT_EVERY_MS = 60;

let opened: Chat | undefined;
const sessions = new Map<string, Session>();

export async function openTalk(
  world: ChildWorld,
  { stepId, conversationId }: JobInput<"openTalk">,
  setup: JobSetup,
): Promise<TalkInfo> {
  const chat = await chatWith(world, stepId, setup);
  await sessionOf(chat, conversationId, setup);
  const { about, suggestions = [], agent, session } = chat.line;
  const hasBudget = session && stepById(stepId).core;
  return {
    about,
    suggestions,
    tables: asJson(serviceTablesOf(world, chat)),
    wires: agent ? wiresOf(agent) : [],
    historyBudget: hasBudget ? await readHistoryBudget(world) : undefined,
  };
}

export async function say(
  world: ChildWorld,
  utterance: Utterance,
  setup: JobSetup,
  host: JobHost,
): Promise<Answer> {
  const { stepId, text, decides, customer, plan, conversationId, answers } = utterance;
  const chat = await chatWith(world, stepId, setup);
  const session = await sessionOf(chat, conversationId, setup);
  const signal = AbortSignal.timeout(utterance.abortAfterMs);
  const sender = {
    customerId: world.customers[customer].id,
    plan,
    conversationId,
    session,
    signal,
  };
  const tell = (more?: Tables): void =>
    setup.tables && host.tablesChanged(asJson({ ...serviceTablesOf(world, chat), ...more }));

  async function reply(): Promise<Answer> {
    if (!decides) world.api.typed.push(text);
    const reply = await (decides
      ? chat.decide(decides.approvalId, decides.decision, sender)
      : chat.send(text, sender));
    if (setup.tables) tell(await storedBy(world, chat, conversationId, setup));
    return { reply };
  }

  world.db.afterRefund = () => tell();
  world.api.beforeReply = () =>
    utterance.isPaced && world.api.calls.length <= PACED_CALLS ? sleep(PACE_MS) : undefined;
  const unanswered =
    answers && playedModel(world.api, answers).then((questions) => ({ questions }));
  const reporter = setInterval(reporterOf(world, host), REPORT_EVERY_MS).unref();
  try {
    return await Promise.race([reply(), ...(unanswered ? [unanswered] : [])]);
  } finally {
    clearInterval(reporter);
    await tell();
  }
}

async function chatWith(world: ChildWorld, stepId: string, setup: JobSetup): Promise<Chat> {
  if (opened) return opened;
  const step = stepById(stepId);
  const asDesk: Talk | undefined = isDeskStep(step) ? () => deskTalk(world, step) : undefined;
  const talk = (await loadTalk({ stepId, lab: world.view.lab })) ?? asDesk;
  if (!talk) throw new Error(`${stepId} has nothing to talk to.`);
  const chat = await Chat.open(world, talk, tablesOf(setup.tables, "service"));
  const rows = tablesOf(setup.tables, "postgres");
  if (Object.keys(rows).length > 0) await restoreRows(await world.postgres(), rows);
  world.api.cue(...(chat.line.cues ?? []));
  opened = chat;
  return chat;
}

/** Unless its database is kept, a session is given its history again in each new process. */
async function sessionOf(chat: Chat, conversationId: string, setup: JobSetup): Promise<Session> {
  const known = sessions.get(conversationId);
  if (known) return known;
  const session =
    (setup.database && (await chat.line.session?.(conversationId))) || new MemorySession();
  const history = setup.tables?.[TABLES.session + conversationId] ?? [];
  if (history.length > 0 && !isKept(chat, setup))
    await session.addItems(history as AgentInputItem[]);
  sessions.set(conversationId, session);
  return session;
}

function isKept({ line }: Chat, { database }: JobSetup): boolean {
  return database === "kept" && line.session !== undefined;
}

function serviceTablesOf({ db }: ChildWorld, { tables }: Chat): Tables {
  const kept = Array.from(tables, ([name, rows]) => [TABLES.service + name, rows]);
  return { [TABLES.refunds]: db.refunds, ...Object.fromEntries(kept) };
}

/** What a new process would lack. A store's items fit whatever table it has by then, and its rows may not. */
async function storedBy(
  world: ChildWorld,
  chat: Chat,
  conversationId: string,
  setup: JobSetup,
): Promise<Tables> {
  if (isKept(chat, setup)) return {};
  const history = (await sessions.get(conversationId)?.getItems()) ?? [];
  const hasRows = world.usesPostgres && setup.database === "scratch" && !chat.line.session;
  const rows = hasRows ? Object.entries(await readRows(await world.postgres())) : [];
  return {
    [TABLES.session + conversationId]: Array.isArray(history) ? history : [],
    ...Object.fromEntries(rows.map(([name, own]) => [TABLES.postgres + name, own])),
  };
}

/** A learner's code may have put anything in a row. */
function asJson(tables: Tables): Tables {
  return JSON.parse(
    JSON.stringify(tables, (_key, value) => (typeof value === "bigint" ? String(value) : value)),
  );
}

export async function readHistoryBudget(world: ChildWorld): Promise<number | undefined> {
  const { lastLoaded } = world;
  const budget = await world.load(sessionsStep, "HISTORY_BUDGET_TOKENS").catch(() => undefined);
  world.lastLoaded = lastLoaded;
  return typeof budget === "number" && budget > 0 && budget < Infinity ? budget : undefined;
}

function reporterOf(world: ChildWorld, host: JobHost): () => void {
  let last = "";
  return () => {
    const ends = world.traces.spans.map(({ endedAt }) => Number(Boolean(endedAt)));
    const now = String([ends, world.api.calls.map(({ outcome }) => outcome)]);
    if (now !== last) host.runChanged(recordingOf(world));
    last = now;
  };
}
