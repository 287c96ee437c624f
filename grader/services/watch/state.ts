import { currentCourse, type Step, stepOfPath } from "../../course/course.ts";
import type { StepReport } from "../../protocol/report.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import type { Hint } from "../progress/hints.ts";
import type { Standing } from "../progress/progress.ts";
import type { TraceNames } from "../trace/check-traces.ts";
import type { TypeProblem } from "../type-check/answers.ts";

/** All that a view needs to draw. */
export interface WatchState {
  module: LearnerModule;
  standings: Standing[];
  step: Step;
  /** The step's last verdict. It stays on the screen while the next is on its way. */
  report?: StepReport;
  /** The saved traces of its failed checks. */
  traces?: TraceNames;
  /** They follow the verdict, and have no part in it. */
  typeErrors?: TypeProblem[];
  /** Counts the saves. */
  revision?: number;
  running?: { checked: number; of: number };
  /** The step has a file that `start` can carry on. */
  offersStart: boolean;
  hint?: Hint;
  notice?: string;
  /** Waits for a yes before the reference's code is taken. */
  question?: string;
  /** The row that is marked, while the list is open. */
  cursor?: number;
  scroll: number;
}

export interface WatchView {
  draw(state: WatchState): void;
  /** How far the state can be scrolled, and how far one page is. */
  scrollRange?(state: WatchState): { limit: number; page: number };
  close?(): void;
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

/** Watch follows the learner's saves, but stays on a failing step while they mend what it imports. */
export function stepAfterSave(
  { step, report }: WatchState,
  paths: string[],
  restsOnSave: (step: Step) => boolean,
): Step {
  const saved = currentCourse().steps.filter(
    (other) => paths.some((path) => stepOfPath(path) === other) && restsOnSave(other),
  );
  const isMending = (!report || report.status === "failed") && restsOnSave(step);
  return saved.includes(step) || isMending ? step : (saved[0] ?? step);
}

function unfinished(standings: Standing[]): Step[] {
  return standings.filter(({ state }) => state !== "passed").map(({ step }) => step);
}
