import { Refusal } from "../streaming/admit";
import type { LiveServices } from "./types";

/** One statement, so that two copies cannot both read the same count. */
const COUNT = `
  INSERT INTO message_quotas AS quota (customer_id, used, resets_at)
  VALUES ($1, 1, now() + interval '1 hour')
  ON CONFLICT (customer_id) DO UPDATE SET
    used = CASE WHEN quota.resets_at > now() THEN quota.used + 1 ELSE 1 END,
    resets_at = CASE WHEN quota.resets_at > now() THEN quota.resets_at ELSE excluded.resets_at END
  RETURNING used, ceil(extract(epoch FROM resets_at - now()))::int AS seconds_left`;

/** Counts a message, and refuses it if the customer has used up this hour's. */
export async function spendQuota(
  customerId: string,
  { pool, limits }: LiveServices,
): Promise<void> {
  const [quota] = (await pool.query(COUNT, [customerId])).rows;
  if (quota.used <= limits.messagesPerHour) return;
  throw new Refusal(429, "You have sent too many messages. Please try again later.", {
    "retry-after": String(quota.seconds_left),
  });
}
