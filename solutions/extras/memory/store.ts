import type pg from "pg";
import { migrate as migrateSessions, PostgresSession } from "../../06-sessions/postgres-session";
import type { FactKey, Message } from "./types";

export interface Summary {
  text: string;
  /** How many of the session's items, from the first, it stands for. */
  covers: number;
}

/** Creates the tables. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await migrateSessions(pool);
  await pool.query(`
    CREATE TABLE IF NOT EXISTS memory_conversations (
      conversation_id text PRIMARY KEY,
      customer_id text NOT NULL,
      summary text NOT NULL DEFAULT '',
      covers integer NOT NULL DEFAULT 0
    );
    CREATE INDEX IF NOT EXISTS memory_conversations_owner ON memory_conversations (customer_id);
    CREATE TABLE IF NOT EXISTS memory_facts (
      customer_id text NOT NULL,
      key text NOT NULL,
      value text NOT NULL,
      PRIMARY KEY (customer_id, key)
    )`);
}

/** Records whose conversation this is, so that it can be forgotten, and gives its summary. */
export async function openConversation(message: Message): Promise<Summary> {
  const { pool, conversationId, customerId } = message;
  const { rows } = await pool.query<Summary>(
    `INSERT INTO memory_conversations AS known (conversation_id, customer_id) VALUES ($1, $2)
     ON CONFLICT (conversation_id) DO UPDATE SET customer_id = $2 WHERE known.customer_id = $2
     RETURNING summary AS text, covers`,
    [conversationId, customerId],
  );
  if (!rows[0]) throw new Error(`Conversation ${conversationId} is another customer's.`);
  return rows[0];
}

export async function isForgotten({ pool, conversationId }: Message): Promise<boolean> {
  const { rows } = await pool.query(
    "SELECT 1 FROM memory_conversations WHERE conversation_id = $1",
    [conversationId],
  );
  return rows.length === 0;
}

/** The text and its place change together, and a slower run cannot move them back. */
export async function saveSummary(message: Message, { text, covers }: Summary): Promise<void> {
  await message.pool.query(
    "UPDATE memory_conversations SET summary = $2, covers = $3 WHERE conversation_id = $1 AND covers < $3",
    [message.conversationId, text, covers],
  );
}

export async function loadFacts({ pool, customerId }: Message): Promise<string[]> {
  // A fixed order keeps the prompt's start, and so its cache, the same.
  const { rows } = await pool.query<{ key: FactKey; value: string }>(
    "SELECT key, value FROM memory_facts WHERE customer_id = $1 ORDER BY key",
    [customerId],
  );
  return rows.map(({ key, value }) => `${key}: ${value}`);
}

/** Goes through the conversation's row, so that a run which has been forgotten saves nothing. */
export async function saveFact(message: Message, key: FactKey, value: string): Promise<void> {
  await message.pool.query(
    `INSERT INTO memory_facts (customer_id, key, value)
     SELECT customer_id, $2, $3 FROM memory_conversations WHERE conversation_id = $1
     ON CONFLICT (customer_id, key) DO UPDATE SET value = excluded.value`,
    [message.conversationId, key, value],
  );
}

export async function forgetCustomer({ pool, customerId }: Message): Promise<void> {
  const { rows } = await pool.query<{ id: string }>(
    "SELECT conversation_id AS id FROM memory_conversations WHERE customer_id = $1",
    [customerId],
  );
  for (const { id } of rows) await new PostgresSession(pool, id).clearSession();
  await pool.query("DELETE FROM memory_facts WHERE customer_id = $1", [customerId]);
  // The list goes last, so that after a failure a second try still finds everything.
  await pool.query("DELETE FROM memory_conversations WHERE customer_id = $1", [customerId]);
}
