import { shortName } from "../../course/course.ts";
import type { StepReport } from "../../protocol/report.ts";
import { renderStep } from "../../report/terminal.ts";
import { indent } from "../../report/text.ts";
import { renderHint } from "../progress/hint-text.ts";
import { renderStatus } from "../progress/status-text.ts";
import { renderTypeErrors } from "../type-check/type-error-text.ts";
import type { WatchState, WatchView } from "./state.ts";
import { renderNotStarted } from "./step-panel.ts";

/** For a pipe: prints what is new, one thing after another, and never redraws. */
export class PlainView implements WatchView {
  #printed: Partial<WatchState> = {};

  draw(state: WatchState): void {
    const { report, hint, notice, question, cursor, typeErrors } = state;
    const printed = this.#printed;
    const news = [
      notice && notice !== printed.notice && indent(0, notice),
      report && report !== printed.report && renderVerdict(state, report),
      typeErrors && typeErrors !== printed.typeErrors && renderTypeErrors(typeErrors, state.module),
      hint && hint !== printed.hint && renderHint(hint.check, hint.number),
      question && question !== printed.question && indent(0, `${question} [y/N]`),
      cursor !== undefined &&
        printed.cursor === undefined &&
        renderStatus(state.standings, state.module),
    ];
    for (const text of news.filter(Boolean)) process.stdout.write(`${text}\n\n`);
    this.#printed = { ...state };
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
