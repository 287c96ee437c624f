import type { ModelCall } from "../../fixtures/openai/request-log.ts";

export interface RecordedTrace {
  id: string;
  workflow_name: string;
  group_id: string | null;
  metadata?: Record<string, unknown>;
  /** What the customer wrote. It is ours, and no part of an export. */
  message?: string;
}

export interface RecordedSpan {
  id: string;
  trace_id: string;
  parent_id: string | null;
  started_at: string | null;
  ended_at: string | null;
  span_data: { type: string } & Record<string, unknown>;
  error: { message: string; data?: Record<string, unknown> } | null;
}

/** Traces and spans as the SDK would export them, and the requests that they join to. Plain data. */
export interface Recording {
  traces: RecordedTrace[];
  spans: RecordedSpan[];
  calls: ModelCall[];
}
