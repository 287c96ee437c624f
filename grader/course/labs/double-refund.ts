import type { Session } from "@openai/agents";
import type { Plan, SupportDb } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

export type Cause = "client-resent" | "crash-retry" | "model-asked-again" | "second-conversation";

/** All that was recorded about one customer in a few minutes. No list is in any order. */
export interface Incident {
  /** The invoice that has two rows. */
  invoiceId: string;
  traces: Trace[];
  requests: LoggedRequest[];
  rows: RefundRow[];
}

/** One run of the desk. A span is exported only when it ends. */
export interface Trace {
  id: string;
  /** The conversation's id. */
  groupId: string;
  spans: (
    | { type: "agent"; name: string }
    | { type: "response"; responseId: string }
    | { type: "function"; name: string; input: string; output: string }
  )[];
}

/** One model call, as the gateway in front of the API logged it. */
export interface LoggedRequest {
  responseId: string;
  at: string;
  /** Oldest first: the session's history, the new message, and this run's items so far. */
  input: Item[];
  output: Item[];
}

export type Item =
  | { type: "message"; role: "user" | "assistant"; text: string }
  | { type: "function_call"; callId: string; name: string; arguments: string }
  | { type: "function_call_output"; callId: string; output: string };

export interface RefundRow {
  id: string;
  invoiceId: string;
  idempotencyKey: string;
  createdAt: string;
}

export interface Message {
  customerId: string;
  plan: Plan;
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
}

export const doubleRefundLab = defineStep({
  id: "double-refund",
  title: "The double refund",
  minutes: 45,
  goal: "Know that it works",
  after: 5,
  talks: true,
  files: {
    "diagnose.ts": { diagnose: exported<(incident: Incident) => Cause>() },
    "desk.ts": { handleRefundMessage: exported<(message: Message) => Promise<string>>() },
  },
});
