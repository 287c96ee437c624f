import { isBefore, type Step } from "../course/course.ts";

export interface Lanes {
  /** How many steps start at once. */
  most: number;
  /** Beyond this many, a lane goes on only with a step that its process can be handed on to. */
  busy: number;
}

/** Does `work` on every step, several at once, and gives the results in the order of `steps`. */
export function inLanes<Result>(
  steps: Step[],
  { most, busy }: Lanes,
  work: (step: Step) => Promise<Result>,
): Promise<Result>[] {
  const starters = new Map<Step, () => void>();
  let lanes = Math.min(most, steps.length);
  // The steps with Postgres take longest, so they must not be the last to start.
  const slow = most > 1 ? steps.filter(({ usesPostgres }) => usesPostgres) : [];
  const waiting = new Set([...slow, ...steps]);

  const start = (step: Step): void => {
    waiting.delete(step);
    starters.get(step)?.();
  };
  const goOnFrom = (done: Step): void => {
    const later = [...waiting].find((step) => isBefore(done, step));
    const next = later ?? (lanes <= busy ? [...waiting][0] : undefined);
    if (next) start(next);
    else lanes--;
  };

  const results = steps.map(async (step) => {
    await new Promise<void>((resolve) => starters.set(step, resolve));
    return work(step).finally(() => goOnFrom(step));
  });
  [...waiting].slice(0, lanes).forEach(start);
  return results;
}
