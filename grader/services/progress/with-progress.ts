import { currentCourse, labelOf, type Step, shortName } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { progressLine } from "../../report/progress-line.ts";
import { type Grader, withGrader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { Progress, type ProgressRequest } from "./progress.ts";

/** For a command that needs a verdict or two before it can answer. */
export function withProgress<Result>(
  module: LearnerModule,
  work: (progress: Progress, grader: Grader) => Promise<Result>,
): Promise<Result> {
  return withGrader({}, (grader) =>
    work(new Progress(module, grader), grader).finally(progressLine.clear),
  );
}

/** Grading that shows it is at work, and that Ctrl-C stops. */
export function inForeground(): Omit<ProgressRequest, "steps"> {
  return {
    signal: interruptSignal(),
    onCheck: (step, { title }) => progressLine.show(`${labelOf(step)}: ${title}`),
  };
}

/** The step that a command means when it is given none. */
export async function currentStep(progress: Progress, command: string): Promise<Step> {
  const step = await progress.firstUnfinished(inForeground());
  if (step) return step;
  const example = `pnpm lab ${command} ${shortName(currentCourse().main.at(-1) as Step)}`;
  throw new UsageError(
    `All ${currentCourse().main.length} steps pass. Name a step or a lab: ${example}`,
  );
}
