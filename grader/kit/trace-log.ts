import type { Span, SpanData, Trace } from "@openai/agents";
import type { ModelCall } from "../../fixtures/openai/request-log.ts";

/** Traces and spans in the order that they started. A run that throws never ends its trace. */
export class TraceLog {
  readonly started: Trace[] = [];
  readonly spans: Span<SpanData>[] = [];
  /** What the customer wrote, where it is known which message started a trace. */
  readonly messages = new WeakMap<Trace, string>();

  /** The name of the agent that made a model call. It is not on the wire, only in the spans. */
  agentOf({ responseId }: ModelCall): string | undefined {
    let span = this.spans.find(
      ({ spanData }) =>
        responseId && spanData.type === "response" && spanData.response_id === responseId,
    );
    while (span && span.spanData.type !== "agent") {
      const { parentId } = span;
      span = this.spans.find(({ spanId }) => spanId === parentId);
    }
    return span?.spanData.type === "agent" ? span.spanData.name : undefined;
  }
}
