import type { SpanData, Trace } from "@openai/agents";
import { plural } from "../../../fixtures/text.ts";
import { CheckFailure } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import { deskCalls } from "../evidence/model-calls.ts";
import type { Desk, Exchange } from "./desk.ts";

export const KEEP_TRACING_ON =
  "Is tracing switched off? Keep it on, and choose what the spans hold.";

export type SpanDataOf<Type extends SpanData["type"]> = Extract<SpanData, { type: Type }>;

/** The data of the spans of one type, in one trace or in all. */
export function spansOf<Type extends SpanData["type"]>(
  world: AcmeWorld,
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
  world: AcmeWorld,
  desk: Desk,
  send: () => Promise<Exchange>,
): Promise<Trace> {
  const earlier = [...world.traces.started];
  const exchange = await send();
  const traces = world.traces.started.slice(earlier.length);
  const fail = (happened: string, advice: string): never => {
    const expected = `${show(exchange.text)} makes exactly one trace of its own, which holds its run.`;
    throw new CheckFailure({ expected, happened, advice, file: desk.file });
  };

  const [trace] = traces;
  if (traces.length > 1) {
    fail(
      `It made ${plural(traces.length, "trace")}: ${traces.map(({ name }) => show(name)).join(", ")}.`,
      "A run starts a trace of its own unless it begins inside one. Which run began outside?",
    );
  }
  if (!trace) return fail("It made no trace.", KEEP_TRACING_ON);
  if (!holdsRun(world, trace, exchange)) {
    fail(`Triage's run is not in the one trace, ${show(trace.name)}.`, KEEP_TRACING_ON);
  }
  if (earlier.some(({ traceId }) => traceId === trace.traceId)) {
    fail(
      `Its traceId, ${show(trace.traceId)}, is that of an earlier message.`,
      "Leave the traceId to the SDK. It is the groupId that links a conversation's traces.",
    );
  }
  expectExportable(trace, desk);
  return trace;
}

function expectExportable({ metadata }: Trace, desk: Desk): void {
  const sent: Record<string, unknown> = JSON.parse(JSON.stringify(metadata ?? {}));
  const [key, value] = Object.entries(sent).find(([, value]) => typeof value !== "string") ?? [];
  if (key === undefined) return;
  throw new CheckFailure({
    expected: "Each value in a trace's metadata is a string, or OpenAI refuses the trace.",
    happened: `Its ${key} is ${show(value)}, which is not a string.`,
    file: desk.file,
    advice: "The upload fails in the background, and takes the whole batch with it. Use String().",
    hints: [
      "Your metadata reaches the trace, but one value is not a string.",
      "Wrap that value in String(), or leave it out.",
    ],
  });
}

/** With tracing off on the outer Runner, the classifier's nested run still makes a trace. */
function holdsRun(world: AcmeWorld, trace: Trace, { calls }: Exchange): boolean {
  const agents = spansOf(world, "agent", trace);
  if (deskCalls(calls).length === 0) return agents.length > 0;
  return agents.some(({ handoffs = [], tools = [] }) => handoffs.length + tools.length > 0);
}
