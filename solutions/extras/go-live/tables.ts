import type pg from "pg";

/** Creates the tables that all copies share. Safe to run at every deployment. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await pool.query(`
    CREATE TABLE IF NOT EXISTS refund_confirmations (
      id text PRIMARY KEY,
      conversation_id text NOT NULL,
      invoice_id text NOT NULL,
      amount_cents integer NOT NULL,
      reason text NOT NULL,
      created_at timestamptz NOT NULL DEFAULT now(),
      decision text,
      reply text
    );
    CREATE UNIQUE INDEX IF NOT EXISTS one_waiting_refund
      ON refund_confirmations (conversation_id, invoice_id) WHERE reply IS NULL;

    CREATE TABLE IF NOT EXISTS conversation_leases (
      conversation_id text PRIMARY KEY,
      holder text NOT NULL,
      expires_at timestamptz NOT NULL
    );

    CREATE TABLE IF NOT EXISTS message_quotas (
      customer_id text PRIMARY KEY,
      used integer NOT NULL,
      resets_at timestamptz NOT NULL
    )`);
}
