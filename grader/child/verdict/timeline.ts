import type { PromptItem } from "../../../fixtures/openai/model.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { shortLine } from "../../../fixtures/text.ts";
import type { Finding } from "../../kit/check.ts";
import type { TimelineEntry } from "../../protocol/checks.ts";
import type { ChildWorld } from "../world/world.ts";

const MAX_ENTRIES = 9;
const MAX_QUOTE_CHARS = 90;

type Event = Omit<TimelineEntry, "number"> & { order: number };

/** What the models were asked and what they answered, in order. A long run shows its end. */
export function timelineOf(world: ChildWorld, mark?: Finding["mark"]): TimelineEntry[] {
  const { calls } = world.api;
  const missed = world.model.missedCues();
  const events = calls.flatMap((call, index) => {
    const who = world.traces.agentOf(call) ?? (call.isClassifier ? "classifier" : "model");
    const miss = missed.find((each) => each.call === call);
    const why = miss ? `scripted to ${miss.wanted}. ${miss.obstacle}` : call.decision?.reason;
    const own = eventsOf(call, who, why, call === mark?.call ? mark.note : undefined);
    return [...inputEvents(call, calls[index - 1]), ...own].map((event) => ({
      ...event,
      call: index + 1,
    }));
  });
  const entries = events
    .sort((a, b) => a.order - b.order)
    .map(({ order: _, ...entry }, index) => ({ number: index + 1, ...entry }));
  return excerpt(entries);
}

/** The end of the run, or of the marked message's part in it, starting at a message if it can. */
function excerpt(entries: TimelineEntry[]): TimelineEntry[] {
  if (entries.length <= MAX_ENTRIES) return entries;
  const marked = entries.findIndex((entry) => entry.mark);
  const shown = entries.slice(0, marked < 0 ? undefined : marked + 3).slice(-MAX_ENTRIES);
  const start = shown.findIndex(({ who, mark }) => who === "message" || mark);
  return shown[start]?.mark ? shown : shown.slice(Math.max(start, 0));
}

/** What is new in a request: the customer's message, or the results of tools. */
function inputEvents(call: ModelCall, previous: ModelCall | undefined): Event[] {
  const { items } = call.prompt;
  const order = call.askedAt - 0.5;
  const last = items.at(-1);
  if (last?.type === "message") {
    const before = previous?.prompt.items.at(-1);
    const isRepeat = before?.type === "message" && before.text.includes(last.text);
    return isRepeat ? [] : [{ order, who: "message", what: `"${quote(last.text)}"` }];
  }
  if (previous?.outcome === "refused") return [];
  const results = items.slice(items.findLastIndex(({ type }) => type !== "result") + 1);
  return results.flatMap((item) =>
    item.type === "result" && !item.output.startsWith('{"assistant":')
      ? [
          {
            order,
            who: "tool",
            what: `${nameOfCall(items, item.callId)} gave ${quote(item.output)}`,
          },
        ]
      : [],
  );
}

function nameOfCall(items: PromptItem[], callId: string): string {
  const call = items.find((item) => item.type === "call" && item.callId === callId);
  return call?.type === "call" ? call.name : "a tool";
}

/** One event, or two when something else happened between the request and its reply. */
function eventsOf(call: ModelCall, who: string, why?: string, mark?: string): Event[] {
  const { askedAt, endedAt = askedAt } = call;
  const reply = { order: endedAt, who, what: replyOf(call), why };
  if (endedAt <= askedAt + 1) return [{ ...reply, mark }];
  const tokens = call.usage ? `, ${call.usage.inputTokens} input tokens` : "";
  return [{ order: askedAt, who, what: `model request${tokens}`, mark }, reply];
}

function replyOf({ decision, refusal, outcome }: ModelCall): string {
  if (refusal) return `HTTP ${refusal.status}${refusal.injected ? ", caused by this check" : ""}`;
  if (!decision)
    return outcome === "aborted" ? "model request, aborted" : "model request, not answered";
  const { reply, search } = decision;
  if (reply.type === "calls") {
    return quote(
      `called ${reply.calls.map((call) => `${call.name}(${call.arguments})`).join(", ")}`,
    );
  }
  const searched = search ? `searched the docs (${search.passages.length} found), ` : "";
  return `${searched}${reply.type === "refusal" ? "refused" : "answered"}: ${quote(reply.text)}`;
}

function quote(text: string): string {
  return shortLine(text, MAX_QUOTE_CHARS);
}
