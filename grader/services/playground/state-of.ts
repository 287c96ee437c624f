// Reads a conversation and its trace into what the page draws.
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import { shorten } from "../../../fixtures/text.ts";
import type { Step } from "../../course/course.ts";
import { type DeskWire, TABLES, tablesOf } from "../../protocol/jobs.ts";
import { describeStandIns } from "../../report/job.ts";
import type { Conversation } from "../conversation/conversation.ts";
import { NO_ACTIVITY } from "../conversation/conversation-trace.ts";
import { eventsOf } from "../trace/events.ts";
import { graphOf, ofResumedRun, wiresOf } from "../trace/graph.ts";
import { costOf, limitNotesOf } from "../trace/labels.ts";
import { sizeOf } from "../trace/page-data.ts";
import type { Activity, SavedItem } from "../trace/trace-schema.ts";
import { traceNames } from "../trace/trace-store.ts";
import { type Call, turnsOf } from "../trace/turns.ts";
import type { PlaygroundState, PlayMessage } from "./state.ts";

const MAX_EVENTS = 40;
const MAX_CHARS = 600;
const ROWS_SHOWN = 20;

interface Reading extends Pick<PlayMessage, "events" | "cost" | "size"> {
  calls: Call[];
  wires: DeskWire[];
}

/** The state is sent many times a second during a run, and only the last message's trace changes. */
const readings = new WeakMap<Activity, Reading>();

export function stateOf(step: Step, conversation: Conversation, problem?: string): PlaygroundState {
  const { loaded, messages, activities, settings, tables, options, saveProblem } = conversation;
  const last = messages.at(-1);
  const lit = (last?.status !== "stopped" && activities.at(-1)) || NO_ACTIVITY;
  const seen = activities.flatMap((activity, place) => {
    if (place < (loaded?.since ?? 0)) return [];
    const { wires } = read(activity);
    return messages[place]?.decides ? ofResumedRun(wires) : wires;
  });
  const known = new Map(
    [...(loaded?.info?.wires ?? []), ...seen].map((wire) => [JSON.stringify(wire), wire]),
  );
  const goesOn = last?.customer === settings.customer && !settings.startsAnew;
  const history = (goesOn && tables[TABLES.session + last.conversationId]) || [];
  const notes = [
    loaded?.info?.about,
    loaded && describeStandIns(loaded.view),
    problem,
    saveProblem,
  ];
  return {
    stepId: step.id,
    settings,
    note: notes.filter(Boolean).join(" "),
    suggestions: loaded?.info?.suggestions ?? [],
    isLoading: !loaded && !problem,
    failure: loaded?.failure,
    graph: graphOf([...known.values()], lit, !conversation.isBusy, Boolean(last?.decides)),
    messages: messages.map((_, place) => shownMessage(conversation, place)),
    undecided: conversation.undecided,
    questions: conversation.questions.flatMap(({ key, call: wanted }) =>
      read(lit).calls.flatMap((call) => (call.number === wanted ? { key, call } : [])),
    ),
    canTakeBack: Boolean(last?.answers?.length),
    refunds: (tables[TABLES.refunds] ?? []) as RefundRecord[],
    tables: Object.entries({
      ...tablesOf(tables, "service"),
      ...tablesOf(tables, "postgres"),
    }).map(([name, rows]) => ({
      name,
      count: rows.length,
      rows: rows.slice(-ROWS_SHOWN).map((row) => shorten(textOf(row), MAX_CHARS)),
    })),
    history: history.map(shownItem),
    historyBudget: loaded?.info?.historyBudget,
    trace: last && traceNames().includes(options.name) ? options.name : undefined,
  };
}

function shownMessage({ messages, activities, loaded }: Conversation, place: number): PlayMessage {
  const { answers, decides, reply, changes, conversationId, warnings, ...rest } = messages[
    place
  ] as Conversation["messages"][number];
  const { events, cost, size, calls } = read(activities[place] ?? NO_ACTIVITY);
  return {
    ...rest,
    isPlayed: Boolean(answers),
    isDecision: Boolean(decides),
    startsAnew: place > 0 && !decides && messages[place - 1]?.conversationId !== conversationId,
    reply: reply && { status: reply.status, reply: reply.reply, handledBy: reply.handledBy },
    events,
    warnings: [...warnings, ...limitNotesOf(calls, loaded?.step)],
    ...(rest.status === "done" && { cost, size }),
  };
}

function read(activity: Activity): Reading {
  const known = readings.get(activity);
  if (known) return known;
  const calls = turnsOf(activity).flatMap((turn) => turn.calls);
  const events = eventsOf(activity, MAX_EVENTS).map(({ text, result, ...event }) => ({
    ...event,
    text: shorten(text, MAX_CHARS),
    result: result && shorten(result, MAX_CHARS),
  }));
  const totals = calls.length > 0 && { cost: costOf(calls), size: sizeOf({ number: 0, calls }) };
  const reading = { calls, events, wires: wiresOf(activity), ...totals };
  readings.set(activity, reading);
  return reading;
}

/** A session's item, in the form that a request's items are shown in. A learner's store may give anything. */
function shownItem(item: unknown): SavedItem {
  const { type, role, name, callId = "", content, output, arguments: args } = Object(item);
  if (type === "function_call")
    return { type: "call", callId, name: String(name), arguments: String(args) };
  if (type === "function_call_result") return { type: "result", callId, output: contentOf(output) };
  return {
    type: "message",
    role: role === "user" || role === "system" ? role : "assistant",
    text: contentOf(content ?? item),
  };
}

function contentOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(contentOf).join("\n");
  return textOf(Object(content).text ?? content);
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}
