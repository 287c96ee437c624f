// The lab's types and constants. There is nothing to fill in here.
import type pg from "pg";

/** For all that a request remembers: facts, summary and earlier messages together. */
export const MEMORY_BUDGET_TOKENS = 2_000;

/** All that the desk may keep about a customer. */
export const FACT_KEYS = ["name", "company", "language", "region"] as const;
export type FactKey = (typeof FACT_KEYS)[number];

export interface Message {
  customerId: string;
  /** Made by your server, and never shared by two customers. */
  conversationId: string;
  text: string;
  pool: pg.Pool;
}
