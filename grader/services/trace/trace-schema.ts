// What a file in .workbook/traces/ holds. Add to it, and raise TRACE_VERSION for any other change.
import { z } from "zod";

const fields = z.record(z.string(), z.unknown());

const traceSchema = z.object({
  id: z.string(),
  workflow_name: z.coerce.string(),
  group_id: z.coerce.string().nullish(),
  metadata: z.unknown().optional(),
  /** What the customer wrote, when the workbook sent it. */
  message: z.string().optional(),
  /** In a conversation, the place of its message, from 0. */
  exchange: z.number().optional(),
  /** What `handleSupportMessage` resolved with, when the workbook sent the message. */
  result: z.object({ status: z.string(), reply: z.string() }).optional(),
});

const spanSchema = z.object({
  id: z.string(),
  trace_id: z.string(),
  parent_id: z.string().nullish(),
  started_at: z.string().nullish(),
  ended_at: z.string().nullish(),
  span_data: z.looseObject({ type: z.string() }),
  error: z.object({ message: z.coerce.string(), data: z.unknown().optional() }).nullish(),
});

const itemSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("message"),
    role: z.enum(["user", "assistant", "system"]),
    text: z.string(),
  }),
  z.object({
    type: z.literal("call"),
    callId: z.string(),
    name: z.string(),
    arguments: z.string(),
  }),
  z.object({ type: z.literal("result"), callId: z.string(), output: z.string() }),
]);

const callSchema = z.object({
  /** The span in which the request was made. */
  spanId: z.string().optional(),
  /** As a trace's. A call that no trace holds has it too. */
  exchange: z.number().optional(),
  /** The JSON body exactly as sent. The next five fields are read from it. */
  body: fields,
  instructions: z.string(),
  items: z.array(itemSchema),
  tools: z.array(z.object({ name: z.string(), description: z.string(), parameters: fields })),
  outputSchema: fields.optional(),
  vectorStoreIds: z.array(z.string()),
  /** The reply: text, calls, or why there was none. */
  text: z.string().optional(),
  /** The text is the model's refusal. */
  isRefusal: z.boolean().optional(),
  toolCalls: z.array(z.object({ name: z.string(), arguments: z.string() })),
  error: z.string().optional(),
  search: z.object({ query: z.string(), filenames: z.array(z.string()) }).optional(),
  /** The fake model's reason. A real one gives none. */
  reason: z.string().optional(),
  /** What the fake model could not do, when it guessed or gave up. */
  limit: z.string().optional(),
  /** What a real model or its server did wrong. */
  notes: z.array(z.string()).optional(),
  usage: z
    .object({
      cacheWriteTokens: z.number().optional(),
      inputTokens: z.number(),
      cachedTokens: z.number(),
      outputTokens: z.number(),
    })
    .optional(),
});

const failureSchema = z.object({
  expected: z.string().optional(),
  happened: z.string(),
  causes: z.array(z.string()),
  look: z.string(),
  /** The model call at fault, counted from 1, and what is wrong with it. */
  mark: z.object({ call: z.number(), note: z.string() }).optional(),
});

export const traceFileSchema = z.object({
  version: z.literal(1),
  title: z.string(),
  stepId: z.string(),
  savedAt: z.iso.datetime(),
  isLive: z.boolean(),
  historyBudget: z.number().optional(),
  /** Set on the trace of a failed check. */
  failure: failureSchema.optional(),
  /** Set on the trace of a drill or an exam: what was said, logged and filed. */
  transcript: z.array(z.string()).optional(),
  traces: z.array(traceSchema),
  spans: z.array(spanSchema),
  calls: z.array(callSchema),
});

export type TraceFile = z.infer<typeof traceFileSchema>;
export type SavedTrace = z.infer<typeof traceSchema>;
export type SavedSpan = z.infer<typeof spanSchema>;
export type SavedCall = z.infer<typeof callSchema>;
export type SavedItem = z.infer<typeof itemSchema>;

/** Traces, their spans, and the model calls that were made in them. */
export type Activity = Pick<TraceFile, "traces" | "spans" | "calls">;
