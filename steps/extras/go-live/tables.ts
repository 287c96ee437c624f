import type pg from "pg";

/** Creates the tables that all copies share. Safe to run at every deployment. */
export async function migrate(pool: pg.Pool): Promise<void> {
  // Stages 1 and 2 need no table, so this can stay empty until then.
  // TODO (stage 3): create a table for the refunds that wait.
  // TODO (stage 4): create tables for the leases and the quotas.
}
