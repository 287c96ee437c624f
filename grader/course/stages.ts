import { folderOf, type Step, shortName } from "./course.ts";
import { type Lesson, parseLesson, type Stage } from "./lesson/lesson.ts";
import { releasedTexts } from "./stubs.ts";

const parsed = new WeakMap<Step, Lesson>();

/** A step's README as it is handed out today, which is the one that its checks go with. */
export function lessonTextOf(step: Step): string {
  return releasedTexts(`${folderOf(step)}/README.md`)[0] ?? "";
}

export function lessonOf(step: Step): Lesson {
  if (!parsed.has(step)) parsed.set(step, parseLesson(lessonTextOf(step)));
  return parsed.get(step) as Lesson;
}

export function hasStages(step: Step): boolean {
  return stagesOf(step).length > 1;
}

/** What a learner types for a stage: "4.2" or "streaming.3". */
export function stageName(step: Step, stage: number): string {
  return `${shortName(step)}.${stage}`;
}

/** "Stage 4.2: Block what is off topic". */
export function stageHeading(step: Step, stage: number): string {
  return `Stage ${stageName(step, stage)}: ${stagesOf(step)[stage - 1]?.title ?? step.title}`;
}

/** A lesson without stages is one stage. */
export function stagesOf(step: Step): Stage[] {
  const { stages, tokens } = lessonOf(step);
  return stages.length > 0
    ? stages
    : [{ number: 1, title: step.title, minutes: step.minutes, tokens }];
}
