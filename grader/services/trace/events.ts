// What a message set off, read from its trace. The terminal and the browser both show this.
import { resultOf, withImpliedSpans } from "./implied-spans.ts";
import { isHandoffTool, labelOfSpan, searchOf } from "./labels.ts";
import type { Activity, SavedCall, SavedSpan } from "./trace-schema.ts";

export interface RunEvent {
  /** "asked" is a call that the model wrote and the code did not run. */
  kind: "guardrail" | "handoff" | "tool" | "search" | "asked" | "error" | "";
  text: string;
  result?: string;
  isAlarm?: boolean;
}

interface Asked {
  made: SavedCall["toolCalls"][number];
  result?: string;
  event: RunEvent;
}

/** In the order that their spans started. A long run shows its start and its end. */
export function eventsOf(activity: Activity, most: number): RunEvent[] {
  const { spans, calls } = withImpliedSpans(activity);
  const events: RunEvent[] = [];
  const asked: Asked[] = [];
  /** Takes back the oldest request that a span has carried out. */
  const fulfil = (fits: (one: Asked) => boolean): Asked | undefined => {
    const found = asked.find((one) => events.includes(one.event) && fits(one));
    if (found) events.splice(events.indexOf(found.event), 1);
    return found;
  };

  for (const span of spans) {
    const { type, search, input, output } = span.span_data;
    const { name, alarm } = labelOfSpan({ span, calls: [], children: [] });
    const isAlarm = Boolean(alarm);
    if (type === "guardrail" && span.ended_at) {
      events.push({ kind: type, text: `${name}: ${alarm ?? "passed"}`, isAlarm });
    } else if (type === "handoff") {
      const args = fulfil(isHandoff)?.made.arguments;
      events.push({ kind: type, text: withArguments(name, args), result: alarm, isAlarm });
    } else if (search) {
      events.push({ kind: "search", text: searchOf(search as NonNullable<SavedCall["search"]>) });
    } else if (type === "function") {
      const { made, result } = fulfil((one) => one.made.name === name) ?? {};
      const text = withArguments(name, made?.arguments ?? input);
      events.push({ kind: "tool", text, result: result ?? (textOf(output) || alarm), isAlarm });
    }

    // The last try stands for its retries.
    const index = calls.findLastIndex(({ spanId }) => spanId === span.id);
    const { toolCalls = [], error } = calls[index] ?? {};
    for (const made of toolCalls) {
      const text = `${withArguments(made.name, made.arguments)}, which did not run`;
      const result = resultOf(made, calls.slice(index + 1));
      const event: RunEvent = { kind: "asked", text, result };
      asked.push({ made, result, event });
      events.push(event);
    }
    if (error?.startsWith("HTTP")) {
      events.push({ kind: "error", text: `${agentOf(span, spans)}: ${error}`, isAlarm: true });
    }
  }

  const excess = events.length - most;
  if (excess > 1) events.splice(most / 2, excess, { kind: "", text: `… ${excess} more …` });
  return events;
}

/** The tools that were still running when the trace ended. */
export function unfinishedTools({ spans }: Activity): string[] {
  const open = spans.filter(
    ({ span_data, ended_at }) => span_data.type === "function" && !ended_at,
  );
  return [...new Set(open.map(({ span_data }) => String(span_data.name)))];
}

/** A handoff's tool may have any name, but the SDK always gives it the same result. */
function isHandoff({ made, result }: Asked): boolean {
  return isHandoffTool(made) || Boolean(result?.startsWith('{"assistant":'));
}

function withArguments(name: string, args: unknown): string {
  return textOf(args) && args !== "{}" ? `${name} ${args}` : name;
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

function agentOf({ span_data, parent_id }: SavedSpan, spans: SavedSpan[]): string {
  if (span_data.type === "agent") return String(span_data.name);
  const parent = spans.find(({ id }) => id === parent_id);
  return parent ? agentOf(parent, spans) : "The model";
}
