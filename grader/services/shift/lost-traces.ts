import type { ShiftConversation } from "../../course/labs/night-shift.ts";
import { nightShiftLab } from "../../course/labs/night-shift.ts";
import type { Recording } from "../../protocol/recording.ts";
import { activityOf } from "../trace/activity.ts";
import { offerTrace, removeTrace, traceNames } from "../trace/trace-store.ts";

const PREFIX = "shift-";

export function forgetLostTraces(): void {
  for (const name of traceNames()) if (name.startsWith(PREFIX)) removeTrace(name);
}

/** Saves one customer's part of a wave, and says how to see it. */
export function offerLostTrace(
  { name, story, problem = "" }: ShiftConversation,
  night: number,
  wave: Recording,
  isLive: boolean,
): string {
  return offerTrace(`${PREFIX}${night}-${name.toLowerCase().replace(" ", "-")}`, {
    title: `Night ${night}: ${name} ${story}`,
    stepId: nightShiftLab.id,
    isLive,
    failure: { happened: problem, causes: [], look: "" },
    ...activityOf(partOf(wave, name)),
  });
}

/** Each message is signed. A run with no answered request is found by the group of those that had one. */
function partOf({ traces, spans, calls }: Recording, name: string): Recording {
  const ownCalls = calls.filter(({ prompt }) => JSON.stringify(prompt).includes(name));
  const responses = new Set<unknown>(ownCalls.flatMap(({ responseId }) => responseId ?? []));
  const answered = traces.filter(({ id }) =>
    spans.some((span) => span.trace_id === id && responses.has(span.span_data.response_id)),
  );
  const ownTraces = traces.filter((trace) =>
    answered.some(
      ({ id, group_id }) => id === trace.id || (group_id && group_id === trace.group_id),
    ),
  );
  const ownSpans = spans.filter((span) => ownTraces.some(({ id }) => id === span.trace_id));
  return { traces: ownTraces, spans: ownSpans, calls: ownCalls };
}
