// Passes over the time in which a learner's code only waits. Time that it spends working is never
// counted, so a busy machine changes no verdict.
import { performance } from "node:perf_hooks";
import type { Clock } from "../world.ts";
import { within } from "./within.ts";

const LOOK_MS = 4;
/** One quiet look may be a process that was not scheduled, with its work still to do. */
const QUIET_LOOKS = 3;

/** True once `work` has settled, and false once the process has nothing to do but wait. */
async function settlesUnaided(work: Promise<unknown>): Promise<boolean> {
  const settled = Promise.allSettled([work]);
  for (let quiet = 0; quiet < QUIET_LOOKS; ) {
    const before = performance.eventLoopUtilization();
    if (await within(LOOK_MS, settled)) return true;
    quiet = performance.eventLoopUtilization(before).utilization < 0.25 ? quiet + 1 : 0;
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

/** What `work` gives, with each of its sleeps of up to `longestMs` cut short. */
export async function skippingSleeps<Value>(
  clock: Clock,
  longestMs: number,
  work: Promise<Value>,
): Promise<Value> {
  while (!(await settlesUnaided(work))) await clock.expireNext(longestMs);
  return work;
}
