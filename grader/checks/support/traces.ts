import type { SpanData, Trace } from "@openai/agents";
import type { World } from "../../world/world.ts";
import { CheckFailure } from "../check.ts";
import type { Desk } from "./desk.ts";
import { counted, show } from "./text.ts";

export type SpanDataOf<Type extends SpanData["type"]> = Extract<SpanData, { type: Type }>;

/** The data of the spans of one type, in one trace or in all. */
export function spansOf<Type extends SpanData["type"]>(
  world: World,
  type: Type,
  trace?: Trace,
): SpanDataOf<Type>[] {
  return world.traces.spans
    .filter((span) => trace === undefined || span.traceId === trace.traceId)
    .map((span) => span.spanData)
    .filter((data): data is SpanDataOf<Type> => data.type === type);
}

/** The one trace that `send` starts. Traces count at their start: a run that throws ends none. */
export async function traceOf(
  world: World,
  desk: Desk,
  send: () => Promise<{ text: string }>,
): Promise<Trace> {
  const before = world.traces.started.length;
  const { text } = await send();
  const traces = world.traces.started.slice(before);
  const [trace] = traces;
  if (world.traces.started.slice(0, before).some(({ traceId }) => traceId === trace?.traceId)) {
    throw new CheckFailure({
      expected: `${show(text)} makes a trace of its own.`,
      happened: `Its traceId, ${show(trace?.traceId)}, is that of an earlier message.`,
      file: desk.file,
      advice: "Leave the traceId to the SDK. It is the groupId that links a conversation's traces.",
    });
  }
  if (trace && traces.length === 1 && spansOf(world, "agent", trace).length > 0) return trace;

  const names = traces.map(({ name }) => show(name)).join(", ");
  throw new CheckFailure({
    expected: `${show(text)} makes exactly one trace, which holds its run.`,
    happened:
      traces.length === 1
        ? `It made the trace ${names}, with no agent span in it.`
        : `It made ${counted(traces.length, "trace")}${names && `: ${names}`}.`,
    file: desk.file,
    advice:
      traces.length > 1
        ? "A run starts a trace of its own unless it begins inside one. Which run began outside?"
        : "Is tracing switched off? Keep it on, and choose what the spans hold.",
  });
}
