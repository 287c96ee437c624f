// A lock in Postgres that expires. It holds no connection, so a small pool serves many runs.
import { randomUUID } from "node:crypto";
import { Refusal } from "../streaming/admit";
import type { LiveServices } from "./types";

/** The database's clock is the one that all copies share. */
const EXPIRY = "now() + $3 * interval '1 millisecond'";

const TAKE = `
  INSERT INTO conversation_leases AS lease (conversation_id, holder, expires_at)
  VALUES ($1, $2, ${EXPIRY})
  ON CONFLICT (conversation_id) DO UPDATE SET holder = $2, expires_at = excluded.expires_at
  WHERE lease.expires_at < now()`;
// Both name the holder. A copy that was too slow must not touch the lease of the next one.
const RENEW = `
  UPDATE conversation_leases SET expires_at = ${EXPIRY} WHERE conversation_id = $1 AND holder = $2`;
const RELEASE = "DELETE FROM conversation_leases WHERE conversation_id = $1 AND holder = $2";

/** Does `work` as the only one in its conversation, on any copy. `lost` aborts if that is in doubt. */
export async function withLease<Value>(
  conversationId: string,
  { pool, limits: { leaseMs } }: LiveServices,
  work: (lost: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const lease = [conversationId, randomUUID()];
  const { rowCount } = await pool.query(TAKE, [...lease, leaseMs]);
  if (rowCount === 0) throw new Refusal(409, "The last message is still being answered.");

  const lost = new AbortController();
  const heartbeat = setInterval(async () => {
    const renewed = await pool.query(RENEW, [...lease, leaseMs]).catch(() => undefined);
    if (renewed?.rowCount !== 1) lost.abort();
  }, leaseMs / 3);
  try {
    return await work(lost.signal);
  } finally {
    clearInterval(heartbeat);
    // If this fails the lease expires by itself, and the work's result is still good.
    await pool.query(RELEASE, lease).catch(() => {});
  }
}
