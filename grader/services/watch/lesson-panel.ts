// What the screen shows of a lesson: the open stage, or the recap after the last.
import { hasStages, lessonOf } from "../../course/stages.ts";
import { renderLesson } from "../../report/lesson-text.ts";
import { indent, paint } from "../../report/text.ts";
import { shownPath } from "../../workspace/own-steps.ts";
import { renderStartOffer, renderWayOn } from "./next-move.ts";
import { shownChecksOf, type WatchState } from "./state.ts";

export function renderLessonPanel(state: WatchState): string {
  const { module, step, stage, unfolded } = state;
  const { tokens, stages, closing } = lessonOf(step);
  const parts = [
    ...(stage === 1 ? [tokens] : []),
    ...(hasStages(step) ? [stages[stage - 1]?.tokens ?? closing] : []),
    ...(hasStages(step) ? [] : [stages[0]?.tokens ?? [], closing]),
  ];
  const wayOn = renderWayOn(state);
  const open = shownChecksOf(state).some(({ required, status }) => required && status !== "passed");
  const task = `Edit the files in ${shownPath(module, step)}/, and save. Each save runs the checks.`;
  return [
    wayOn,
    renderStartOffer(state, "Press s"),
    renderLesson(parts.flat(), unfolded),
    open && paint.cyan(indent(2, task)),
  ]
    .filter(Boolean)
    .join("\n\n");
}
