import timers from "node:timers/promises";

/** What a learner's `setTimeout` from `node:timers/promises` calls. A check may replace it. */
export const promisedTimers = { setTimeout: timers.setTimeout };

const setTimeout: typeof timers.setTimeout = (...args) => promisedTimers.setTimeout(...args);
const named = { ...timers, setTimeout };

/** `node:timers/promises`, as a learner's files import it. */
export const PROMISED_TIMERS_MODULE = { ...named, default: named };
