import type { Scheme } from "../marks/scheme.ts";
import type { WorkStore } from "./attempts/attempt.ts";
import { type Counted, countedOf } from "./attempts/counted.ts";
import { type Lateness, latenessOf } from "./attempts/lateness.ts";
import type { Learner } from "./learners.ts";
import type { Override } from "./overrides.ts";
import type { Export } from "./roster/exports.ts";

/** All that decides a learner's mark, but for the verdicts on the work. */
export interface Standing {
  counted?: Counted;
  lateness: Lateness;
  override?: Override;
}

export function standingOf(
  { id, attempts }: Learner,
  override: Override | undefined,
  { scheme, exports, store }: { scheme: Scheme; exports: Export[]; store: WorkStore },
): Standing {
  const steps = scheme.steps.map(({ step }) => step);
  const counted = countedOf(attempts, override?.attempt, { steps, store });
  if (override?.late !== undefined || !counted) {
    return { counted, override, lateness: { isLate: override?.late ?? false } };
  }
  const lateness = latenessOf(counted.attempt, { id, attempts, exports, due: scheme.due });
  const isAtStake = scheme.latePenalty && override?.score === undefined;
  return { counted, override, lateness: isAtStake ? lateness : { isLate: lateness.isLate } };
}
