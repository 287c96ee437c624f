import { shorten } from "../../../fixtures/text.ts";
import { isHandoffTool, labelOfSpan, searchOf } from "../trace/labels.ts";
import type { Activity } from "../trace/trace-schema.ts";
import { type Call, flatten, type SpanNode, turnsOf } from "../trace/turns.ts";
import type { RunEvent } from "./state.ts";

const MAX_EVENTS = 40;
const MAX_CHARS = 600;

/** What a message set off, in order: guardrails, handoffs, tools with their results, and errors. */
export function eventsOf(activity: Activity): RunEvent[] {
  const turns = turnsOf(activity);
  const calls = turns.flatMap((turn) => turn.calls).sort((a, b) => a.number - b.number);
  const guardrails = turns.flatMap(({ roots }) => flatten(roots)).flatMap(guardrailEvent);
  return [...guardrails, ...calls.flatMap((call) => eventsOfCall(call, calls))]
    .slice(0, MAX_EVENTS)
    .map(({ text, result, ...event }) => ({
      ...event,
      text: shorten(text, MAX_CHARS),
      result: result && shorten(result, MAX_CHARS),
    }));
}

function guardrailEvent(node: SpanNode): RunEvent[] {
  const { kind, name, alarm } = labelOfSpan(node);
  if (kind !== "guardrail" || !node.span.ended_at) return [];
  return [{ kind, text: `${name}: ${alarm ?? "passed"}`, isAlarm: Boolean(alarm) }];
}

function eventsOfCall(call: Call, calls: Call[]): RunEvent[] {
  const { agent = "The model", toolCalls, search, error, number } = call;
  const later = calls.filter((other) => other.number > number);
  const events = toolCalls.map(
    (made): RunEvent =>
      isHandoffTool(made)
        ? { kind: "handoff", text: `${agent} → ${made.name.replace("transfer_to_", "")}` }
        : { kind: "tool", text: `${made.name} ${made.arguments}`, result: resultOf(made, later) },
  );
  if (search) events.unshift({ kind: "tool", text: `file_search ${searchOf(search)}` });
  // A call that is still open has no reply either, and a retry would repeat the line.
  const isNews = error?.startsWith("HTTP") && !later.some((next) => next.spanId === call.spanId);
  return isNews
    ? [...events, { kind: "error", text: `${agent}: ${error}`, isAlarm: true }]
    : events;
}

/** From the request that carried it back. Unlike a span, that has it whatever the tracing choice. */
function resultOf(made: Call["toolCalls"][number], later: Call[]): string | undefined {
  for (const { items } of later) {
    const sent = items.findLast(
      (item) =>
        item.type === "call" && item.name === made.name && item.arguments === made.arguments,
    );
    const result = items.find(
      (item) => item.type === "result" && sent?.type === "call" && item.callId === sent.callId,
    );
    if (result?.type === "result") return result.output;
  }
  return undefined;
}
