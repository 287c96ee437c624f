import { joinActivities } from "../trace/activity.ts";
import type { Activity } from "../trace/trace-schema.ts";

/** Every request holds the history again, and the file is written after each message. */
const KEPT_CALLS = 400;

/** Adds a message's activity to a chat's, and drops the oldest traces of a very long one. */
export function extendActivity(earlier: Activity, latest: Activity): Activity {
  const { traces, spans, calls } = joinActivities([earlier, latest]);
  const lastDropped = calls.at(-KEPT_CALLS - 1);
  if (!lastDropped) return { traces, spans, calls };

  const traceId = spans.find(({ id }) => id === lastDropped.spanId)?.trace_id;
  const keptTraces = traces.slice(traces.findIndex(({ id }) => id === traceId) + 1);
  const traceIds = new Set(keptTraces.map(({ id }) => id));
  const keptSpans = spans.filter(({ trace_id }) => traceIds.has(trace_id));
  const spanIds = new Set(keptSpans.map(({ id }) => id));
  return {
    traces: keptTraces,
    spans: keptSpans,
    calls: calls.slice(-KEPT_CALLS).filter(({ spanId }) => !spanId || spanIds.has(spanId)),
  };
}
