// A conversation's trace: one file, and one part of it for each message.
import { joinActivities } from "../trace/activity.ts";
import type { Activity } from "../trace/trace-schema.ts";

/** Every request holds the history again, and the file is written after each message. */
const KEPT_CALLS = 400;

export const NO_ACTIVITY: Activity = joinActivities([]);

/** Empties the oldest parts of a very long conversation. The newest stays, whatever its size. */
export function trimParts(parts: Activity[]): Activity[] {
  let later = 0;
  const kept = parts.toReversed().map((part, age) => {
    later += part.calls.length;
    return age === 0 || later <= KEPT_CALLS ? part : NO_ACTIVITY;
  });
  return kept.reverse();
}

export function joinParts(parts: Activity[]): Activity {
  return joinActivities(
    parts.map(({ traces, spans, calls }, exchange) => ({
      traces: traces.map((trace) => ({ ...trace, exchange })),
      spans,
      calls: calls.map((call) => ({ ...call, exchange })),
    })),
  );
}

/** A trace that does not name its message is taken to be one of the newest, each of which made one. */
export function splitParts({ traces, spans, calls }: Activity, messages: number): Activity[] {
  const placeOf = new Map<string | undefined, number>();
  for (const [index, { id, exchange }] of traces.entries()) {
    placeOf.set(id, exchange ?? Math.max(0, messages - traces.length + index));
  }
  for (const { id, trace_id } of spans) placeOf.set(id, placeOf.get(trace_id) ?? messages - 1);
  return Array.from({ length: messages }, (_, place) => ({
    traces: traces.filter(({ id }) => placeOf.get(id) === place),
    spans: spans.filter(({ id }) => placeOf.get(id) === place),
    calls: calls.filter(
      ({ exchange, spanId }) => (exchange ?? placeOf.get(spanId) ?? messages - 1) === place,
    ),
  }));
}
