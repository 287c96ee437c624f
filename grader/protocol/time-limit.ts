import { readFileSync } from "node:fs";

/** However starved a process is, it gets no more than this many times its limit. */
const MOST_STRETCH = 4;
const NEGLIGIBLE_MS = 250;

/**
 * Calls `onOverrun` once a process has had `limitMs` of its own: time that it spent queuing for a
 * CPU is given back, so that a busy machine fails nobody. Returns the function that cancels it.
 */
export function startTimeLimit(
  pid: number | undefined,
  limitMs: number,
  onOverrun: () => void,
): () => void {
  const started = performance.now();
  const queuedBefore = queuedMs(pid);
  const look = (): void => {
    const allowed = Math.min(limitMs + queuedMs(pid) - queuedBefore, limitMs * MOST_STRETCH);
    const left = allowed - (performance.now() - started);
    if (left > NEGLIGIBLE_MS) timer = setTimeout(look, left);
    else onOverrun();
  };
  let timer = setTimeout(look, limitMs);
  return () => clearTimeout(timer);
}

/** Only Linux tells. Elsewhere the limit is by the clock on the wall. */
function queuedMs(pid: number | undefined): number {
  try {
    return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[1]) / 1e6 || 0;
  } catch {
    return 0;
  }
}
