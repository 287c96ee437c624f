import type { Problem } from "../course/learner-error.ts";
import type { CheckOutcome, CheckRequest } from "../protocol/checks.ts";
import type { DatabaseAddress } from "../protocol/database.ts";
import { explainOverrun, FLOOD } from "../protocol/process-endings.ts";
import { startTimeLimit } from "../protocol/time-limit.ts";
import type { Loads } from "./hang-record.ts";
import type { StepProcess } from "./step-process.ts";

export const CHECK_LIMIT_MS = 15_000;

export interface Supervision {
  /** Filled in as the check goes. */
  loads: Loads;
  emptyDatabase(): Promise<DatabaseAddress>;
  hasTimeLimit: boolean;
  signal?: AbortSignal;
}

/** Runs a check against the clock. Gives its outcome, or the problem that the process cannot survive. */
export async function superviseCheck(
  child: StepProcess,
  request: CheckRequest,
  { loads, emptyDatabase, hasTimeLimit, signal }: Supervision,
): Promise<CheckOutcome | Problem> {
  let stopClock = (): void => {};
  let onAbort = (): void => {};
  let isOver = false;
  try {
    return await new Promise((resolve, reject) => {
      const restartClock = (): void => {
        stopClock();
        if (!hasTimeLimit || isOver) return;
        const overrun = (): void =>
          resolve(explainOverrun("The check", CHECK_LIMIT_MS, child.lastWords()));
        stopClock = startTimeLimit(child.pid, CHECK_LIMIT_MS, overrun);
      };
      child.listener = {
        loading(path, isDone) {
          loads.files.push(path);
          loads.unfinished = isDone ? undefined : path;
        },
        // Waiting for Postgres is our time and not the learner's.
        emptyDatabase() {
          stopClock();
          const address = emptyDatabase();
          address.then(restartClock, reject);
          return address;
        },
        restartClock,
        flooded: () => resolve(FLOOD),
      };
      onAbort = () => reject(signal?.reason);
      signal?.addEventListener("abort", onAbort);
      restartClock();
      void child.ended.then(() => resolve(child.death()));
      child.peer
        .runCheck(request)
        .then((outcome) => child.flush().then(() => resolve(outcome)), reject);
    });
  } finally {
    isOver = true;
    stopClock();
    child.listener = undefined;
    signal?.removeEventListener("abort", onAbort);
  }
}
