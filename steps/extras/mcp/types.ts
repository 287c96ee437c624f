// The lab's types. There is nothing to fill in here.
import type { SupportContext } from "../../02-context/context";

/** One agent and one connection to the ticket server, which all customers share. */
export interface TicketDesk {
  /** Runs the agent on one message of the context's customer, and gives its answer. */
  answer(text: string, context: SupportContext): Promise<string>;
  close(): Promise<void>;
}
