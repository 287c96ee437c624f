import type pg from "pg";
import { migrate as migrateSessions } from "../../06-sessions/postgres-session";

/** Creates the tables. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await migrateSessions(pool);
  // TODO (stage 1): add a table for each customer's facts.
  // TODO (stage 3): store each conversation's summary, and how many items it covers.
  // TODO (stage 5): store which customer each conversation belongs to.
  throw new Error("TODO: create the memory's tables in migrate");
}
