import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { Recording } from "../../protocol/recording.ts";
import type { Activity, SavedCall, SavedTrace } from "./trace-schema.ts";

/** How often the `openai` client sends a request before it gives up. */
const TRIES_PER_CALL = 3;

export const NOT_ANSWERED = "The request was not answered.";

/** A recording in the form that is stored and shown. No API key is part of it. */
export function activityOf(
  recording: Recording,
  result?: SavedTrace["result"],
  message?: string,
): Activity {
  const spanIds = spanIdsOf(recording);
  return {
    traces: recording.traces.map((trace) => ({
      ...trace,
      message: message ?? trace.message,
      result: result && { status: result.status, reply: result.reply },
    })),
    spans: recording.spans,
    calls: recording.calls.map((call) => savedCall(call, spanIds.get(call))),
  };
}

/** A run that resumes after a pause has the paused run's trace id. Its part gets an id of its own. */
export function joinActivities(parts: Activity[]): Activity {
  const joined: Activity = { traces: [], spans: [], calls: [] };
  const taken = new Set<string>();
  for (const [place, { traces, spans, calls }] of parts.entries()) {
    const own = (id: string): string => (taken.has(id) ? `${id}-${place}` : id);
    for (const trace of traces) joined.traces.push({ ...trace, id: own(trace.id) });
    for (const span of spans) joined.spans.push({ ...span, trace_id: own(span.trace_id) });
    for (const call of calls) joined.calls.push(call);
    for (const { id } of traces) taken.add(id);
  }
  return joined;
}

export function isModelSpan({ span_data }: { span_data: { type: string } }): boolean {
  return span_data.type === "response" || span_data.type === "generation";
}

/**
 * A response's id joins most calls to their spans. Calls that failed, and chat completions, have
 * no such id: they take the spans that are left, in order, and a retry shares its first try's.
 */
function spanIdsOf({ spans, calls }: Recording): Map<ModelCall, string | undefined> {
  const modelSpans = spans.filter(isModelSpan);
  const byResponse = new Map(modelSpans.map(({ id, span_data }) => [span_data.response_id, id]));
  const left = modelSpans.filter(({ span_data }) => !span_data.response_id);
  const spanIds = new Map<ModelCall, string | undefined>();
  const failedTries = new Map<string, ModelCall[]>();
  for (const call of calls) {
    const body = JSON.stringify(call.body);
    const tries = [...(failedTries.get(body) ?? []), call];
    const isRetry = tries.length > 1 && tries.length <= TRIES_PER_CALL;
    const own = call.responseId && byResponse.get(call.responseId);
    spanIds.set(call, own || (isRetry ? spanIds.get(tries[0] ?? call) : left.shift()?.id));
    failedTries.set(body, call.outcome !== "refused" ? [] : isRetry ? tries : [call]);
  }
  return spanIds;
}

function savedCall(call: ModelCall, spanId: string | undefined): SavedCall {
  const { instructions, items, tools, outputSchema, vectorStoreIds } = call.prompt;
  const { reply, search, reason, limit, notes } = call.decision ?? {};
  return {
    spanId,
    body: call.body,
    instructions,
    items,
    tools,
    outputSchema,
    vectorStoreIds,
    text: reply?.type === "calls" ? undefined : reply?.text,
    isRefusal: reply?.type === "refusal" || undefined,
    toolCalls: reply?.type === "calls" ? reply.calls : [],
    error: errorOf(call),
    search: search && {
      query: search.query,
      filenames: [...new Set(search.passages.map(({ filename }) => filename))],
    },
    reason: reason || undefined,
    limit,
    notes: notes?.map(({ text }) => text),
    usage: call.usage,
  };
}

function errorOf({ outcome, refusal }: ModelCall): string | undefined {
  if (refusal) return `HTTP ${refusal.status}: ${refusal.message}`;
  if (outcome === "answered") return undefined;
  return outcome === "aborted" ? "The request was aborted." : NOT_ANSWERED;
}
