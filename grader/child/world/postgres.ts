import type pg from "pg";
import type { DatabaseAddress } from "../../protocol/database.ts";

/** Long enough to queue behind other queries on a busy machine, and short of a check's limit. */
const CONNECT_TIMEOUT_MS = 5_000;
const SERVER_CONNECTIONS = 10;

export async function openPool({ url, isSingleSession }: DatabaseAddress): Promise<pg.Pool> {
  const { Pool } = await import("pg");
  const pool = new Pool({
    connectionString: url,
    // Overlapping transactions on several connections to one session would mix.
    max: isSingleSession ? 1 : SERVER_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    allowExitOnIdle: true,
    // Named statements belong to the session, so on PGlite they outlive their connection.
    onConnect: isSingleSession
      ? async (client) => void (await client.query("DEALLOCATE ALL"))
      : undefined,
  });
  // The runner cuts connections when it empties the database.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}
