import type pg from "pg";
import { migrate as migrateSessions } from "../../06-sessions/postgres-session";

/** Creates the tables. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await migrateSessions(pool);
  // TODO: add tables for a customer's facts, and for each conversation's owner and summary.
  throw new Error("TODO: create the memory's tables in migrate");
}
