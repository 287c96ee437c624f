// The lines that tell a learner in the terminal what to do next.
import { currentCourse, labelOf, shortName } from "../../course/course.ts";
import { isAnswer } from "../../course/lesson/examples.ts";
import { hasStages, stageName, stagesOf } from "../../course/stages.ts";
import { solutionsRoot } from "../../paths.ts";
import { firstFailing, type StepReport } from "../../protocol/report.ts";
import { failureBefore, stagePasses } from "../../protocol/stages.ts";
import { indent, paint } from "../../report/text.ts";
import { firstUnfinished, nextUnfinished, type WatchState } from "./state.ts";

/** Empty while the open stage is still to be done. */
export function renderWayOn(state: WatchState): string {
  const { step, stage, report } = state;
  if (!report || report.status === "not-started") return "";
  const isInStage = hasStages(step) && stage <= stagesOf(step).length;
  const lines = [
    ...(isInStage ? stagePassed(state, report) : stepPassed(state, report)),
    ...earlierStageFails(state, report),
  ];
  return indent(2, lines.join("\n"));
}

/** `howToStart` begins the sentence. */
export function renderStartOffer({ step, offersStart }: WatchState, howToStart: string): string {
  const offer = `${howToStart} to copy your ${step.carriesOn} into this step.`;
  return offersStart ? paint.cyan(indent(2, offer)) : "";
}

function stagePassed(state: WatchState, report: StepReport): string[] {
  const { step, stage } = state;
  if (!stagePasses(report, stage)) return [];
  const passes = paint.green.bold(`Stage ${stageName(step, stage)} passes.`);
  if (failureBefore(report, stage)) return [passes];
  const [current, following] = stagesOf(step).slice(stage - 1);
  const next = following && report.status === "passed" && nextUnfinished(state);
  const isAsking = state.pane === "checks" && !state.unfolded?.answers;
  return [
    `${passes} Press n for ${following ? `the next stage: ${following.title}` : "the recap"}.`,
    isAsking &&
      current?.tokens.some(isAnswer) &&
      "The lesson has a question for you. Press t to read it.",
    next && `The whole step passes too. To go to ${labelOf(next).toLowerCase()}, press N.`,
  ].filter((line): line is string => Boolean(line));
}

function stepPassed(state: WatchState, report: StepReport): string[] {
  if (report.status !== "passed") return [];
  const { step, standings } = state;
  const next = nextUnfinished(state);
  const isAllDone = currentCourse().main.includes(step) && !firstUnfinished(standings);
  const compare = `To compare with the solution: pnpm lab diff ${shortName(step)}`;
  return [
    paint.green.bold(
      isAllDone ? "All the main steps pass. Well done!" : `${labelOf(step)} passes.`,
    ),
    next && `Press n for ${labelOf(next).toLowerCase()}: ${next.title}.`,
    firstFailing(report)
      ? "The stretch checks are optional."
      : solutionsRoot() && paint.dim(compare),
  ].filter((line): line is string => Boolean(line));
}

function earlierStageFails({ step, stage }: WatchState, report: StepReport): string[] {
  const check = failureBefore(report, stage);
  if (!check?.stage) return [];
  const lead = paint.yellow.bold(`Stage ${stageName(step, check.stage)} does not pass.`);
  return [`${lead} Press p to go back to it.`, `The check that fails: ${check.title}.`];
}
