// The lab's types. There is nothing to fill in here.
import type { Usage } from "@openai/agents";
import type { Plan, SupportDb } from "../../02-context/context";

/** Text under keys, shared by every process. Think of a table with a primary key. */
export interface Store {
  get(key: string): Promise<string | undefined>;
  /** Writes only if the key is new, and says whether it did. Of two callers at once, one wins. */
  add(key: string, value: string): Promise<boolean>;
}

/** What each process has of its own. None of it can be stored. */
export interface Services {
  db: SupportDb;
  store: Store;
}

export interface Message {
  customerId: string;
  plan: Plan;
  conversationId: string;
  text: string;
  /** A refund of more than this needs a person. */
  limitCents: number;
}

export type Decision = "approve" | "reject";

export interface Ask {
  invoiceId: string;
  amountCents: number;
}

/** `usage` is the whole run's so far, before and after every pause. */
export type Outcome =
  | { status: "done"; reply: string; usage: Usage }
  | { status: "paused"; approvalId: string; asks: Ask[]; usage: Usage };

export class ApprovalError extends Error {
  constructor(
    readonly reason: "unknown" | "damaged" | "already-decided",
    approvalId: string,
    options?: ErrorOptions,
  ) {
    super(`Approval ${approvalId} is ${reason.replace("-", " ")}.`, options);
  }
}
