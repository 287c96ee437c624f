import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";

interface Row {
  item: AgentInputItem;
}

/** Creates the session table. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  // json and not jsonb, which refuses NUL and lone surrogates. Customers paste both.
  await pool.query(`
    CREATE TABLE IF NOT EXISTS session_items (
      conversation_id text NOT NULL,
      id bigint GENERATED ALWAYS AS IDENTITY,
      item json NOT NULL,
      PRIMARY KEY (conversation_id, id)
    )`);
}

/** One conversation's history. It holds no state, so any process can carry the conversation on. */
export class PostgresSession implements Session {
  constructor(
    private readonly pool: pg.Pool,
    private readonly conversationId: string,
  ) {}

  async getSessionId(): Promise<string> {
    return this.conversationId;
  }

  async getItems(limit?: number): Promise<AgentInputItem[]> {
    // LIMIT NULL means no limit.
    const { rows } = await this.pool.query<Row>(
      "SELECT item FROM session_items WHERE conversation_id = $1 ORDER BY id DESC LIMIT $2",
      [this.conversationId, limit ?? null],
    );
    return rows.map((row) => row.item).reverse();
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    // One statement, so that a turn is stored whole or not at all.
    await this.pool.query(
      `INSERT INTO session_items (conversation_id, item)
       SELECT $1, item FROM unnest($2::json[]) WITH ORDINALITY AS batch (item, place)
       ORDER BY place`,
      [this.conversationId, items.map((item) => JSON.stringify(item))],
    );
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    const { rows } = await this.pool.query<Row>(
      `DELETE FROM session_items
       WHERE conversation_id = $1
         AND id = (SELECT max(id) FROM session_items WHERE conversation_id = $1)
       RETURNING item`,
      [this.conversationId],
    );
    return rows[0]?.item;
  }

  async clearSession(): Promise<void> {
    await this.pool.query("DELETE FROM session_items WHERE conversation_id = $1", [
      this.conversationId,
    ]);
  }
}
