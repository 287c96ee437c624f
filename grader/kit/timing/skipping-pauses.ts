import { setImmediate as nextTurn } from "node:timers/promises";
import type { Clock } from "../world.ts";
import { within } from "./within.ts";

/** Code that has done nothing for this long, and for this many turns of the event loop, is pausing. */
const IDLE = { ms: 100, turns: 100 };
const LONGEST_PAUSE_MS = 30_000;

/** Waits for `work`, and skips its pauses, so that code which retries patiently does not run out of time. */
export async function skippingPauses<Value>(clock: Clock, work: Promise<Value>): Promise<Value> {
  let isOver = false;
  const over = Promise.allSettled([work]).then(() => (isOver = true));
  do {
    await within(IDLE.ms, over);
    for (let turn = 0; turn < IDLE.turns && !isOver; turn++) await nextTurn();
  } while (!isOver && (await clock.expireNext(LONGEST_PAUSE_MS)));
  return work;
}
