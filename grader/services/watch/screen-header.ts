import { hasStages, stageHeading, stagesOf } from "../../course/stages.ts";
import { type StageState, stagePasses, stageStateOf } from "../../protocol/stages.ts";
import { tallyOf } from "../../report/check-lines.ts";
import { nameOf } from "../../report/explanation.ts";
import { renderHeading } from "../../report/terminal.ts";
import { paint, spread } from "../../report/text.ts";
import { renderProgressBar } from "../progress/status-text.ts";
import { isAwaitingResult, shownChecksOf, type WatchState } from "./state.ts";

const SIGNS: Record<StageState, string> = {
  passed: paint.green("✓"),
  failed: paint.red("✗"),
  open: paint.yellow("○"),
  ahead: paint.dim("·"),
};

/** The course, the step, and the stage if it has stages. Each line spans the page. */
export function renderHeader(state: WatchState): string[] {
  const { step, report, standings } = state;
  const bar = renderProgressBar(standings);
  if (hasStages(step)) {
    return [bar, spread(nameOf(step), renderStages(state)), renderStageLine(state)];
  }
  const heading = report && !state.running && renderHeading(report, false);
  return [bar, heading || spread(paint.bold(nameOf(step)), renderActivity(state))];
}

export function renderStageTitle({ step, stage }: WatchState): string {
  if (!hasStages(step)) return paint.bold(nameOf(step));
  return paint.bold(stage > stagesOf(step).length ? "Recap" : stageHeading(step, stage));
}

/** The open stage's name, and how its checks stand. */
export function renderStageLine(state: WatchState): string {
  const { step, stage, report, isUntried } = state;
  const isRecap = stage > stagesOf(step).length;
  const heading = renderStageTitle(state);
  if (!report || isAwaitingResult(state)) return spread(heading, renderActivity(state));
  if (isRecap) return heading;
  const tally = `${tallyOf(shownChecksOf(state))} passed`;
  if (stagePasses(report, stage)) return spread(heading, paint.green(tally));
  const isToDo = isUntried || report.status === "not-started";
  return spread(heading, isToDo ? paint.dim("to do") : paint.red(tally));
}

function renderStages({ step, stage: current, report }: WatchState): string {
  const signs = stagesOf(step).map((_, index) => {
    const sign = SIGNS[stageStateOf(report ?? { checks: [] }, index + 1, current)];
    return index + 1 === current ? `[${sign}]` : sign;
  });
  return signs.join(" ");
}

function renderActivity({ running }: WatchState): string {
  if (!running) return "";
  return paint.yellow(`checking… ${Math.min(running.checked, running.of)} of ${running.of}`);
}
