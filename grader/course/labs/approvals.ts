import type { Usage } from "@openai/agents";
import type { Plan, SupportDb } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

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

/** `usage` is the whole run's so far, over every leg. */
export type Outcome =
  | { status: "done"; reply: string; usage: Usage }
  | { status: "paused"; approvalId: string; asks: Ask[]; usage: Usage };

export type Decide = (
  approvalId: string,
  decision: Decision,
  services: Services,
) => Promise<Outcome>;

export const approvalsLab = defineStep({
  id: "approvals",
  title: "Approvals",
  minutes: 75,
  goal: "Put it in front of customers",
  after: 2,
  talks: true,
  files: {
    "approvals.ts": {
      start: exported<(message: Message, services: Services) => Promise<Outcome>>(),
      decide: exported<Decide>(),
    },
  },
});
