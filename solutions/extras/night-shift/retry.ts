import { setTimeout as sleep } from "node:timers/promises";

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 250;

/** Tries work again after a pause. The work must be safe to repeat: a failure may hide a write. */
export async function retry<Value>(
  work: () => Promise<Value>,
  isTemporary: (error: unknown) => boolean = () => true,
): Promise<Value> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt === ATTEMPTS || !isTemporary(error)) throw error;
      // Longer each time, and uneven, so that the callers of one outage do not all return at once.
      await sleep(FIRST_PAUSE_MS * 2 ** (attempt - 1) * (1 + Math.random()));
    }
  }
}

/** Gives up waiting. The work itself may go on. */
export function within<Value>(limitMs: number, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer in ${limitMs} ms.`)), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
