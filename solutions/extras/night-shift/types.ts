// The lab's types. There is nothing to fill in here.
import type { SupportMessage } from "../../04-guardrail/handle-message";

export interface Ticket {
  customerId: string;
  conversationId: string;
  /** All that the morning's colleague will read. */
  summary: string;
  idempotencyKey: string;
}

/** The queue of the people who start at nine. Like the database, it trusts its caller. */
export interface TicketQueue {
  /** A repeated `idempotencyKey` gives the first ticket's id back. */
  open(ticket: Ticket): Promise<{ id: string }>;
}

export interface NightMessage extends SupportMessage {
  tickets: TicketQueue;
}

/** What it takes to open a ticket. */
export type TicketSource = Pick<
  NightMessage,
  "customerId" | "conversationId" | "text" | "session" | "tickets"
>;
