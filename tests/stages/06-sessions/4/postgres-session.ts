import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";

/** Creates what the session needs in the database. It runs at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await pool.query(`
    CREATE TABLE IF NOT EXISTS session_items (
      id bigserial PRIMARY KEY,
      conversation_id text NOT NULL,
      item json NOT NULL
    )`);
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
    const { rows } = await this.pool.query<{ item: AgentInputItem }>(
      "SELECT item FROM session_items WHERE conversation_id = $1 ORDER BY id",
      [this.conversationId],
    );
    return rows.map((row) => row.item);
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    for (const item of items) {
      await this.pool.query(
        "INSERT INTO session_items (conversation_id, item) VALUES ($1, $2)",
        [this.conversationId, JSON.stringify(item)],
      );
    }
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    throw new Error("TODO: remove the newest item in popItem");
  }

  async clearSession(): Promise<void> {
    throw new Error("TODO: empty the conversation in clearSession");
  }
}
