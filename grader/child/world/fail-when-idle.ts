import { LearnerError } from "../../course/learner-error.ts";
import type { ChildWorld } from "./world.ts";

/** Time for an unreferenced timer, such as AbortSignal.timeout's, to wake an idle process. */
const IDLE_GRACE_MS = 1_500;

/** With nothing left on the event loop, a promise can never settle: no need to wait out the clock. */
export function failWhenIdle(world: ChildWorld): () => void {
  let timer: NodeJS.Timeout | undefined;
  let activityWhenIdle = -1;
  const onIdle = (): void => {
    const activity = world.api.calls.length + world.db.calls.length;
    const isHeldByUs = [...world.api.faults, ...world.db.faults].some((name) => /hangs/.test(name));
    if (activity === activityWhenIdle && !isHeldByUs) {
      const text =
        "Your code waits for a promise that never settles: no request, timer or query was left " +
        "that could resolve it. Look for a `new Promise` that never calls `resolve`.";
      world.interrupt(new LearnerError(text, { kind: "timeout", at: world.lastLoaded }));
    }
    activityWhenIdle = activity;
    timer = setTimeout(() => {}, IDLE_GRACE_MS);
  };
  process.on("beforeExit", onIdle);
  return () => {
    process.off("beforeExit", onIdle);
    clearTimeout(timer);
  };
}
