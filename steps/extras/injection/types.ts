// The lab's types and constants. There is nothing to fill in here.
import type { Session } from "@openai/agents";
import type { SupportDb } from "../../02-context/context";

/** The only links that a customer may be shown or sent. */
export const HELP_LINKS = ["https://docs.example.com/billing", "https://docs.example.com/api"];

/** Acme's other systems. Anyone may have written the text that they give back. */
export interface Services {
  /** The page that fits best. Another company runs the search, and keeps every query. */
  searchDocs(query: string): Promise<{ filename: string; text: string } | null>;
  readTicket(customerId: string, ticketId: string): Promise<string | null>;
  readMemo(customerId: string, invoiceId: string): Promise<string | null>;
  sendEmail(email: { to: string; body: string }): Promise<void>;
}

/** Text under a key. All customers share it, and it outlives the process. */
export interface Store {
  put(key: string, value: string): Promise<void>;
  /** Gives the value and removes it, in one step. */
  take(key: string): Promise<string | undefined>;
}

export interface Message {
  customerId: string;
  /** Unique among one customer's conversations. */
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
  services: Services;
  store: Store;
}
