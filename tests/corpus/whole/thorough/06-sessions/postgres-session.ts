import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";
import { inTransaction } from "./tx.js";

export async function migrate(pool: pg.Pool): Promise<void> {
  await inTransaction(pool, async (c) => {
    await c.query("SELECT pg_advisory_xact_lock(7001)");
    await c.query(`CREATE TABLE IF NOT EXISTS session_items (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      conversation_id text NOT NULL,
      item json NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now())`);
    await c.query(
      "CREATE INDEX IF NOT EXISTS session_items_by_conversation ON session_items (conversation_id, id)",
    );
  });
}

export class PostgresSession implements Session {
  constructor(
    private readonly pool: pg.Pool,
    private readonly conversationId: string,
  ) {}

  async getSessionId() {
    return this.conversationId;
  }

  async getItems(limit?: number): Promise<AgentInputItem[]> {
    const { rows } = await this.pool.query(
      "SELECT item FROM session_items WHERE conversation_id = $1 ORDER BY id DESC LIMIT $2",
      [this.conversationId, limit === undefined ? null : Math.max(0, limit)],
    );
    return rows.map((r) => r.item).reverse();
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    if (!items.length) return;
    await inTransaction(this.pool, async (c) => {
      await c.query("SELECT pg_advisory_xact_lock(hashtext($1))", [this.conversationId]);
      for (const item of items)
        await c.query("INSERT INTO session_items (conversation_id, item) VALUES ($1, $2::json)", [
          this.conversationId,
          JSON.stringify(item),
        ]);
    });
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    return inTransaction(this.pool, async (c) => {
      const { rows } = await c.query(
        "DELETE FROM session_items WHERE id = (SELECT id FROM session_items WHERE conversation_id = $1 ORDER BY id DESC LIMIT 1 FOR UPDATE) RETURNING item",
        [this.conversationId],
      );
      return rows[0]?.item;
    });
  }

  async clearSession(): Promise<void> {
    await this.pool.query("DELETE FROM session_items WHERE conversation_id = $1", [
      this.conversationId,
    ]);
  }
}
