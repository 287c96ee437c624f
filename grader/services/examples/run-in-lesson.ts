import pLimit from "p-limit";
import { labelOf, type Step, shortName } from "../../course/course.ts";
import { examplesOf } from "../../course/lesson/examples.ts";
import { parseLesson } from "../../course/lesson/lesson.ts";
import { UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { activityOf } from "../trace/activity.ts";
import { trySaveTrace } from "../trace/trace-store.ts";
import { withExamples } from "./example-runner.ts";

export interface ShownRun {
  printed: string;
  problem?: string;
  /** The name of its saved trace, if it called the model. */
  trace?: string;
}

const oneAtATime = pLimit(1);

/** Runs one example for a reader of the lesson, and saves its trace. */
export async function runInLesson(step: Step, markdown: string, number: number): Promise<ShownRun> {
  const example = examplesOf(parseLesson(markdown))[number - 1];
  if (!example) throw new UsageError(`The lesson has no example ${number}. Reload the page.`);
  const { printed, problem, recording } = await oneAtATime(() =>
    withExamples((runner) => runner.run(step, example, interruptSignal())),
  );
  if (!recording?.calls.length) return { printed, problem };
  const title = `${labelOf(step)}: example ${number}`;
  const trace = { title, stepId: step.id, isLive: false, ...activityOf(recording) };
  return { printed, problem, trace: trySaveTrace(`${shortName(step)}-example-${number}`, trace) };
}
