import { getCurrentTrace, type Span, type SpanData, setTraceProcessors } from "@openai/agents";
import { type Span as OtelSpan, ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import type { Telemetry } from "./types";

const SERVICE = "acme-support-desk";

/** Sends the SDK's spans to an OpenTelemetry collector, and no longer to OpenAI. */
export function exportTraces(url: string): Telemetry {
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": SERVICE }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter({ url }))],
  });
  const tracer = provider.getTracer(SERVICE);
  const open = new Map<string, OtelSpan>();
  const shutdown = (): Promise<void> => provider.shutdown();

  setTraceProcessors([
    {
      // In OpenTelemetry a span with no parent starts a trace, so the spans are all that we need.
      async onTraceStart() {},
      async onTraceEnd() {},
      async onSpanStart({ spanId, parentId, spanData }) {
        const parent = parentId && open.get(parentId);
        const context = parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
        const attributes = { "gen_ai.conversation.id": getCurrentTrace()?.groupId ?? undefined };
        open.set(spanId, tracer.startSpan(spanData.type, { attributes }, context));
      },
      async onSpanEnd(span) {
        const exported = open.get(span.spanId)?.updateName(nameOf(span));
        open.delete(span.spanId);
        // That it failed, and not why: an error's message can quote the customer.
        if (span.error) exported?.setStatus({ code: SpanStatusCode.ERROR });
        exported?.end();
      },
      forceFlush: () => provider.forceFlush(),
      shutdown,
    },
  ]);
  return { shutdown };
}

/** Only words from our own code are copied. The rest of `spanData` can hold the conversation. */
function nameOf({ spanData }: Span<SpanData>): string {
  return "name" in spanData ? `${spanData.type} ${spanData.name}` : spanData.type;
}
