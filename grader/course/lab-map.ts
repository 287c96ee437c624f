import type { Step } from "./step.ts";

const INSTRUCTORS_OWN = "Your instructor's labs";

/** These labs under their goals, in the order given. */
export function groupLabs(labs: Step[]): [goal: string, labs: Step[]][] {
  const goalOf = (lab: Step): string => lab.goal ?? INSTRUCTORS_OWN;
  const goals = new Set(labs.map(goalOf));
  return [...goals].map((goal) => [goal, labs.filter((lab) => goalOf(lab) === goal)]);
}

/** "after step 4", or "after step 8 and injection", for a lab. */
export function prerequisiteOf(step: Step): string | undefined {
  const number = step.after ?? step.buildsOn;
  if (!number) return undefined;
  const labs = (step.afterLabs ?? []).map(({ id }) => id);
  return `after ${new Intl.ListFormat("en-GB").format([`step ${number}`, ...labs])}`;
}

export function durationOf(minutes: number): string {
  return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 30) / 2} hours`;
}
