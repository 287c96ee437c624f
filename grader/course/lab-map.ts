import type { Step } from "./step.ts";

/** The labs by what a learner wants next, each with the last step whose ideas it builds on. */
const LAB_MAP: Record<string, Record<string, number>> = {
  "Know that it works": { testing: 8, evals: 4, "double-refund": 5 },
  "Put it in front of customers": {
    streaming: 8,
    approvals: 2,
    "run-control": 8,
    "night-shift": 8,
  },
  "Keep it safe": { "leak-guards": 4, injection: 7 },
  "Let it do more": { mcp: 3, memory: 6, "hand-back": 6, "fan-out": 3 },
  "See what is underneath": { "raw-loop": 4, costs: 6, "other-providers": 7 },
};

const INSTRUCTORS_OWN = "Your instructor's labs";

/** These labs under the map's headings, in its order. */
export function groupLabs(labs: Step[]): [goal: string, labs: Step[]][] {
  const groups = Object.entries(LAB_MAP).map(([goal, ids]): [string, Step[]] => [
    goal,
    Object.keys(ids).flatMap((id) => labs.filter((lab) => lab.id === id)),
  ]);
  const others = labs.filter((lab) => !groups.some(([, grouped]) => grouped.includes(lab)));
  groups.push([INSTRUCTORS_OWN, others]);
  return groups.filter(([, grouped]) => grouped.length > 0);
}

/** "after step 4", for a lab. */
export function prerequisiteOf(step: Step): string | undefined {
  const number = Object.values(LAB_MAP).find((ids) => step.id in ids)?.[step.id] ?? step.buildsOn;
  return number ? `after step ${number}` : undefined;
}

export function durationOf(minutes: number): string {
  return minutes < 120 ? `${minutes} min` : `${Math.round(minutes / 30) / 2} hours`;
}
