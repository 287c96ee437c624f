// The lab's types. There is nothing to fill in here.
import type pg from "pg";
import type { TicketQueue } from "../night-shift/types";
import type { DeskServices, DoneEvent, RunEvent } from "../streaming/types";

export interface Limits {
  /** For one request to the model. */
  modelTimeoutMs: number;
  /** For all the work on one message. */
  messageTimeoutMs: number;
  /** How long a conversation stays locked after the copy that runs it has died. */
  leaseMs: number;
  /** For each customer. */
  messagesPerHour: number;
}

/** What the rest of Acme gives each copy of the server. Any call may fail. */
export interface LiveServices extends DeskServices {
  /** The Postgres database that all copies share. */
  pool: pg.Pool;
  tickets: TicketQueue;
  limits: Limits;
  /** Writes one line of JSON to the log. */
  log(line: LogLine): void;
}

/** A refund that waits for the customer's decision. */
export interface Confirmation {
  id: string;
  invoiceId: string;
  amountCents: number;
}

export type Decision = "approve" | "reject";

export type LiveEvent = RunEvent | ({ type: "confirm" } & Confirmation) | DoneEvent;

/** All that a chat page needs after a reload. */
export interface History {
  messages: { role: "user" | "assistant"; text: string }[];
  /** Those that still wait. */
  confirmations: Confirmation[];
}

export type LogLine =
  | {
      event: "message";
      conversationId: string;
      customerId: string;
      status: DoneEvent["status"];
      durationMs: number;
      /** Input and output together. */
      tokens: number;
    }
  | { event: "error"; conversationId?: string; error: string };

export interface Telemetry {
  /** Sends the spans that are still waiting, and stops. */
  shutdown(): Promise<void>;
}
