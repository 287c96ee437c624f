// What the screen says of one step. The most needed comes first, since the rest may be scrolled to.
import { currentCourse, folderOf, labelOf, shortName } from "../../course/course.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { solutionsRoot } from "../../paths.ts";
import { type CheckReport, firstFailing, type StepReport } from "../../protocol/report.ts";
import { renderTitle } from "../../report/check-lines.ts";
import { renderEvidence, renderFailure } from "../../report/failure.ts";
import { renderStandIns } from "../../report/terminal.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { shownPath } from "../../workspace/own-steps.ts";
import { renderTypeErrors } from "../type-check/type-error-text.ts";
import { firstUnfinished, nextUnfinished, type WatchState } from "./state.ts";

const LABEL_WIDTH = 8;

export function renderStepPanel(state: WatchState): string {
  const { report } = state;
  if (!report) return "";
  if (report.status === "not-started") return renderNotStarted(state, "Press s");
  const failing = firstFailing(report);
  const typeErrors = renderTypeErrors(state.typeErrors ?? [], state.module);
  const paragraphs = [
    report.status === "passed" && renderPassed(state, failing),
    failing && explain(failing, state.traces?.get(failing.id)),
    typeErrors,
    failing && renderEvidence(failing),
    renderChecks(report),
    renderStandIns(report),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

/** `howToStart` begins the sentence that offers `start`. */
export function renderNotStarted(state: WatchState, howToStart: string): string {
  const { module, step, offersStart } = state;
  const labelled = (label: string, text: string): string =>
    hang(`  ${paint.bold(label.padEnd(LABEL_WIDTH))}`, text, LABEL_WIDTH + 2);
  const files = Object.keys(step.files)
    .filter((name) => releasedTexts(`${folderOf(step)}/${name}`)[0]?.includes("TODO"))
    .map((name) => shownPath(module, step, name));
  const offer = `${howToStart} to carry your ${step.carriesOn} on into this step.`;
  return [
    labelled("Read", shownPath(module, step, "README.md")),
    offersStart && labelled("Start", paint.cyan(offer)),
    labelled(
      "Edit",
      `${files.join("\n")}\n${paint.dim("Fill in the TODOs. Each save is graded.")}`,
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function renderPassed(state: WatchState, stretch: CheckReport | undefined): string {
  const { step, standings } = state;
  const next = nextUnfinished(state);
  const isDeskDone = currentCourse().main.includes(step) && !firstUnfinished(standings);
  const lines = [
    paint.green.bold(isDeskDone ? "The desk is finished. Well done!" : `${labelOf(step)} passes.`),
    next && `Press n for ${labelOf(next).toLowerCase()}: ${next.title}.`,
    stretch && "Or stay for a stretch check, which is optional:",
    !stretch &&
      solutionsRoot() &&
      paint.dim(`To compare with the solution: pnpm lab diff ${shortName(step)}`),
  ];
  return indent(2, lines.filter(Boolean).join("\n"));
}

function explain(check: CheckReport, trace: string | undefined): string {
  const finding = {
    ...check,
    output: "",
    detail: check.detail && { ...check.detail, timeline: [] },
  };
  const whole = trace ? `\n${paint.dim(indent(6, `The whole run: pnpm lab trace ${trace}`))}` : "";
  return `${renderTitle(check)}\n\n${renderFailure(finding)}${whole}`;
}

function renderChecks({ checks }: StepReport): string {
  const lines = checks.flatMap((check) => [
    renderTitle(check),
    ...(check.notes ?? []).map((note) => paint.dim(indent(6, note))),
  ]);
  return [indent(2, paint.bold("All checks")), ...lines].join("\n");
}
