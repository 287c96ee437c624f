import { getCurrentTrace, setTraceProcessors } from "@openai/agents";
import { ROOT_CONTEXT, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import type { Telemetry } from "./types";

/** Sends the SDK's spans to an OpenTelemetry collector, and no longer to OpenAI. */
export function exportTraces(url: string): Telemetry {
  // TODO (stage 6): make an OpenTelemetry span for each of the SDK's, with no customer text in it.
  throw new Error("TODO: send the spans to the collector in exportTraces");
}
