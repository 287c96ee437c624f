import { setTimeout as delay } from "node:timers/promises";

/** What `work` gives, or undefined if it takes longer. */
export async function within<Value>(
  limitMs: number,
  work: Promise<Value>,
): Promise<Value | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([work, delay(limitMs, undefined, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}
