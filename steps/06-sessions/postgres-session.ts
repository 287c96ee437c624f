import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";

/** Creates what the session needs in the database. It runs at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  // TODO (stage 2): create a table for the items of all conversations, if it is missing.
  throw new Error("TODO: create the session's table in migrate");
}

/** One conversation's history, kept in Postgres. */
export class PostgresSession implements Session {
  constructor(
    private readonly pool: pg.Pool,
    private readonly conversationId: string,
  ) {}

  async getSessionId(): Promise<string> {
    return this.conversationId;
  }

  async getItems(limit?: number): Promise<AgentInputItem[]> {
    // TODO (stage 4): return this conversation's items, oldest first.
    // TODO (stage 5): with a limit, return only the newest ones.
    throw new Error("TODO: read the conversation's items in getItems");
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    // TODO (stage 3): insert one row for each item, in order.
    throw new Error("TODO: store the items in addItems");
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    // TODO (stage 6): delete and return this conversation's newest item, or return undefined.
    throw new Error("TODO: remove the newest item in popItem");
  }

  async clearSession(): Promise<void> {
    // TODO (stage 6): delete this conversation's items, and no other's.
    throw new Error("TODO: empty the conversation in clearSession");
  }
}
