import { type Step, stepOfPath, stepsBefore } from "../course/course.ts";
import type { CheckOutcome } from "../protocol/checks.ts";
import { hasStandIn } from "./stand-ins.ts";

/** Runs the check again, with the reference standing in for these steps too. */
export type PassesWithout = (steps: Step[]) => Promise<boolean>;

/** The earlier step of the learner's in which a check's failure lies, if that can be shown. */
export async function findEarlierCause(
  step: Step,
  standIns: string[],
  { status, failure }: CheckOutcome,
  passesWithout: PassesWithout | undefined,
): Promise<Step | undefined> {
  const own = stepsBefore(step).filter(({ id }) => !standIns.includes(id));
  const named = own.find((earlier) => failure?.at && earlier === stepOfPath(failure.at.file));
  if (status !== "failed" || failure?.didNotLoad || failure?.liesInThisStep) return named;
  if (!passesWithout || !own.some(hasStandIn) || !(await passesWithout(own))) return undefined;

  const culprit = named ?? (await firstThatMatters(own, passesWithout));
  // One pass may be luck. The failure and its cure must both repeat.
  const replaced = named ? own : own.slice(0, own.indexOf(culprit) + 1);
  return !(await passesWithout([])) && (await passesWithout(replaced)) ? culprit : undefined;
}

/** Replaces the learner's steps from the first on, and stops at the one that makes the difference. */
async function firstThatMatters(own: Step[], passesWithout: PassesWithout): Promise<Step> {
  let count = 1;
  while (count < own.length && !(await passesWithout(own.slice(0, count)))) count++;
  return own[count - 1] as Step;
}
