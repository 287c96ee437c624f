import { folderOf, labelOf, type Step, shortName } from "../../course/course.ts";
import { selectSteps } from "../../course/select-steps.ts";
import { stateOf } from "../../course/step-state.ts";
import { UsageError } from "../../errors.ts";
import { solutionsRoot } from "../../paths.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { allDesks, type Desk } from "./desks.ts";
import { isUnfinished, learnerFiles } from "./learner-files.ts";

/** The id of the first required check that a step does not pass. */
export type FindFailure = (step: Step) => Promise<string | undefined>;

export interface Choice {
  desk: Desk;
  /** Why it is this one. */
  reason: string;
  /** The desks that were graded and did not pass, each with its first failing check. */
  failures: Map<Step, string>;
  /** Every desk that has work in it, the most complete first. */
  started: Desk[];
}

/**
 * The most complete desk that passes its checks. Passing also proves that it fits the earlier
 * steps, the learner's and the stand-ins, as they are now.
 */
export async function chooseDesk(
  module: LearnerModule,
  findFailure: FindFailure,
  named?: string,
): Promise<Choice> {
  const desks = allDesks();
  const states = await Promise.all(desks.map(({ step }) => stateOf(step, module.root)));
  const started = desks.filter((_, index) => states[index] === "started");
  const failures = new Map<Step, string>();
  const choose = (desk: Desk, reason: string): Choice => ({ desk, reason, failures, started });

  if (named !== undefined)
    return choose(namedDesk(named, started), "You chose it. It was not graded.");
  for (const desk of started) {
    const failure = await findFailure(desk.step);
    if (!failure) return choose(desk, "It is your most complete desk that passes its checks.");
    failures.set(desk.step, failure);
  }

  const files = [...learnerFiles(module.root).files];
  const isWritten = ({ step }: Desk): boolean =>
    !files.some(
      ([path, content]) => path.startsWith(folderOf(step)) && isUnfinished(path, content),
    );
  const best = started.find(isWritten) ?? started[0];
  if (best) {
    const check = `${failures.get(best.step)}. See why: pnpm grade ${shortName(best.step)}`;
    return choose(best, `None of your desks passes its checks. This one fails ${check}`);
  }
  if (!solutionsRoot()) {
    throw new UsageError(
      "You have no desk yet: the first is step 4's. This project is a handout, and has no solutions " +
        "to put in its place. Nothing was written.",
    );
  }
  return choose(desks.at(-1) as Desk, "You have no desk yet, so this is the provided solution's.");
}

function namedDesk(name: string, started: Desk[]): Desk {
  const steps = selectSteps([name]);
  const desk = allDesks().find(({ step }) => steps.length === 1 && step === steps[0]);
  if (!desk) {
    const names = allDesks().map(({ step }) => shortName(step));
    throw new UsageError(`"${name}" is not a desk. The desks are: ${names.reverse().join(", ")}.`);
  }
  if (started.some(({ step }) => step === desk.step)) return desk;
  throw new UsageError(`${labelOf(desk.step)} is not started, so it has no desk to lift.`);
}
