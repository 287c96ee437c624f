import { shortName } from "../../course/course.ts";
import type { StepReport } from "../../protocol/report.ts";
import { renderStep } from "../../report/terminal.ts";
import { indent } from "../../report/text.ts";
import { renderHint } from "../progress/hint-text.ts";
import { renderStatus } from "../progress/status-text.ts";
import { renderTypeErrors } from "../type-check/type-error-text.ts";
import { renderLessonPanel } from "./lesson-panel.ts";
import { renderStageLine, renderStageTitle } from "./screen-header.ts";
import { isAwaitingResult, type WatchState, type WatchView } from "./state.ts";
import { renderNotStarted } from "./step-panel.ts";

/** For a pipe: prints what is new, one thing after another, and never redraws. */
export class PlainView implements WatchView {
  #printed: Partial<WatchState> = {};
  #verdict?: StepReport;
  #lesson?: string;
  /** The run whose first result has been printed. */
  #announced?: WatchState["running"];

  draw(state: WatchState): void {
    const { report, running, hint, notice, question, cursor, typeErrors } = state;
    const printed = this.#printed;
    const news = [
      notice && notice !== printed.notice && indent(0, notice),
      this.#newLesson(state),
      this.#newStageResult(state),
      report && !running && report !== this.#verdict && renderVerdict(state, report),
      typeErrors && typeErrors !== printed.typeErrors && renderTypeErrors(typeErrors, state.module),
      hint && hint !== printed.hint && renderHint(hint.check, hint.number),
      question && question !== printed.question && indent(0, `${question} [y/N]`),
      cursor !== undefined &&
        printed.cursor === undefined &&
        renderStatus(state.standings, state.module),
    ];
    for (const text of news.filter(Boolean)) process.stdout.write(`${text}\n\n`);
    this.#printed = { ...state };
    if (!running) this.#verdict = report;
  }

  #newLesson(state: WatchState): string | undefined {
    const { step, stage, pane, unfolded } = state;
    const before = this.#lesson;
    this.#lesson = pane === "lesson" ? JSON.stringify([step.id, stage, unfolded]) : undefined;
    if (!this.#lesson || this.#lesson === before) return undefined;
    return `${renderStageTitle(state)}\n\n${renderLessonPanel(state)}`;
  }

  /** One line, ahead of the step's verdict. */
  #newStageResult(state: WatchState): string | undefined {
    const { running } = state;
    if (!running || running === this.#announced || isAwaitingResult(state)) return undefined;
    this.#announced = running;
    return renderStageLine(state);
  }
}

function renderVerdict(state: WatchState, report: StepReport): string {
  const paragraphs = [
    renderStep(report, { strict: false, traces: state.traces }).trimEnd(),
    report.status === "not-started" &&
      renderNotStarted(state, `Run \`pnpm lab start ${shortName(state.step)}\``),
    "Waiting for a save.",
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}
