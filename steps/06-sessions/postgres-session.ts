import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";

/** Creates what the session needs in the database. It runs at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  // TODO: design a table for the items of many conversations, and create it if it is missing.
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
    // TODO: give this conversation's items, oldest first. With a limit, only the newest ones.
    throw new Error("TODO: read the conversation's items in getItems");
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    // TODO: store the items as they are, in order, after those that are there already.
    throw new Error("TODO: store the items in addItems");
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    // TODO: remove this conversation's newest item and give it back, or undefined if it has none.
    throw new Error("TODO: remove the newest item in popItem");
  }

  async clearSession(): Promise<void> {
    // TODO: remove this conversation's items, and no other's.
    throw new Error("TODO: empty the conversation in clearSession");
  }
}
