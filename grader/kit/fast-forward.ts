// Passes over the time in which a learner's code only waits. Time that it spends working is never
// counted, so a busy machine changes no verdict.
import { performance } from "node:perf_hooks";
import { within } from "./within.ts";
import type { Clock, World } from "./world.ts";

const LOOK_MS = 4;
/** One quiet look may be a process that was not scheduled, with its work still to do. */
const SHORT_QUIET_MS = 3 * LOOK_MS;

/** True once `work` has settled, and false once the process has nothing to do but wait. */
async function settlesUnaided(work: Promise<unknown>, quietMs = SHORT_QUIET_MS): Promise<boolean> {
  const settled = Promise.allSettled([work]);
  for (let quiet = 0; quiet < quietMs; ) {
    const before = performance.eventLoopUtilization();
    if (await within(LOOK_MS, settled)) return true;
    quiet = performance.eventLoopUtilization(before).utilization < 0.25 ? quiet + LOOK_MS : 0;
  }
  return false;
}

/** Whether `work` settles with no more than `limitMs` of waiting, which takes no real time. */
export async function settlesWithin(
  clock: Clock,
  limitMs: number,
  work: Promise<unknown>,
): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!(await settlesUnaided(work))) {
    // A timer that is overdue already is run out too.
    const isLate = Date.now() > deadline;
    if (!(await clock.expireNext(Math.max(deadline - Date.now(), 0))) || isLate) {
      return settlesUnaided(work);
    }
  }
  return true;
}

/**
 * Waits for `work`, and skips its pauses, so that code which retries or polls patiently does not run
 * out of time. A pause is `quietMs` with nothing to do, and a timer that is due within `longestMs`.
 * Nothing is skipped while `isOurWait` says that the check itself keeps the code waiting.
 */
export async function skippingPauses<Value>(
  clock: Clock,
  work: Promise<Value>,
  { quietMs = 100, longestMs = 30_000, isOurWait = (): boolean => false } = {},
): Promise<Value> {
  while (!(await settlesUnaided(work, quietMs))) {
    if (!isOurWait()) await clock.expireNext(longestMs);
  }
  return work;
}

/** Starts work that will meet errors, and skips the pauses between its retries. */
export function skippingBackoff<Value>(world: World, start: () => Promise<Value>): Promise<Value> {
  return skippingPauses(world.clock(), start(), {
    isOurWait: () => world.api.calls.some(({ outcome }) => outcome === "pending"),
  });
}
