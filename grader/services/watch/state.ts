import { currentCourse, type Step, stepOfPath } from "../../course/course.ts";
import { stagesOf } from "../../course/stages.ts";
import type { CheckReport, StepReport } from "../../protocol/report.ts";
import { checksShownAt } from "../../protocol/stages.ts";
import type { Unfolded } from "../../report/lesson-text.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { Hint } from "../progress/hints.ts";
import type { Standing } from "../progress/progress.ts";
import type { TraceNames } from "../trace/check-traces.ts";
import type { TypeProblem } from "../type-check/answers.ts";

export type Pane = "lesson" | "checks";

/** All that a view needs to draw. */
export interface WatchState {
  module: LearnerModule;
  standings: Standing[];
  step: Step;
  /** The open stage, from 1. One more than the step has is its recap. */
  stage: number;
  /** The learner has just come to the stage, so what fails is work to do, and no mistake. */
  isUntried?: boolean;
  /** The step's last verdict. While the next is on its way, each stage's part is replaced as it comes. */
  report?: StepReport;
  /** The saved traces of its failed checks. */
  traces?: TraceNames;
  /** They follow the verdict, and have no part in it. */
  typeErrors?: TypeProblem[];
  /** Counts the saves. */
  revision?: number;
  /** `of` counts the checks that run first, and that the learner is waiting for. */
  running?: { checked: number; of: number; stagesDone: number[] };
  /** The step has a file that `start` can copy from the step before. */
  offersStart: boolean;
  /** The hint that the terminal shows. */
  hint?: Hint;
  /** The latest hint that each of the step's checks has had. */
  taken?: Hint[];
  notice?: string;
  /** Waits for a yes before the reference's code is taken. */
  question?: string;
  /** The row that is marked, while the list is open. */
  cursor?: number;
  pane: Pane;
  unfolded?: Unfolded;
  scroll: number;
  /** Of the pane that is not shown. */
  hiddenScroll?: number;
}

export interface WatchView {
  draw(state: WatchState): void;
  /** How far the state can be scrolled, and how far one page is. */
  scrollRange?(state: WatchState): { limit: number; page: number };
  close?(): void;
}

/** Whether the open stage's own result is still to come. */
export function isAwaitingResult({ running, stage }: WatchState): boolean {
  return running !== undefined && !running.stagesDone.includes(stage);
}

export function shownChecksOf({ step, stage, report }: WatchState): CheckReport[] {
  return report ? checksShownAt(report, stage, stagesOf(step).length) : [];
}

export function firstUnfinished(standings: Standing[]): Step | undefined {
  return unfinished(standings).find((step) => currentCourse().main.includes(step));
}

/** The next unfinished step, going round. The labs come up only once the main steps are done. */
export function nextUnfinished({ standings, step }: WatchState): Step | undefined {
  const others = unfinished(standings).filter((other) => other !== step);
  const core = others.filter((other) => currentCourse().main.includes(other));
  const candidates = currentCourse().main.includes(step) && core.length > 0 ? core : others;
  const isLater = (other: Step): boolean =>
    currentCourse().steps.indexOf(other) > currentCourse().steps.indexOf(step);
  return candidates.find(isLater) ?? candidates[0];
}

/** Watch follows the learner's saves, but stays on a failing step while they fix what it imports. */
export function stepAfterSave(
  { step, report }: WatchState,
  paths: string[],
  restsOnSave: (step: Step) => boolean,
): Step {
  const saved = currentCourse().steps.filter(
    (other) => paths.some((path) => stepOfPath(path) === other) && restsOnSave(other),
  );
  const isFixing = (!report || report.status === "failed") && restsOnSave(step);
  return saved.includes(step) || isFixing ? step : (saved[0] ?? step);
}

function unfinished(standings: Standing[]): Step[] {
  return standings.filter(({ state }) => state !== "passed").map(({ step }) => step);
}
