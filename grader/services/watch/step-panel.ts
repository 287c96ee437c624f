// What the screen says of the open stage's checks. The most needed comes first.
import { folderOf } from "../../course/course.ts";
import { hasStages } from "../../course/stages.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { type CheckReport, firstFailing } from "../../protocol/report.ts";
import { failureBefore } from "../../protocol/stages.ts";
import { renderCheck, renderTitle } from "../../report/check-lines.ts";
import { renderEvidence, renderFailure } from "../../report/failure.ts";
import { renderStandIns } from "../../report/terminal.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { shownPath } from "../../workspace/own-steps.ts";
import { renderTypeErrors } from "../type-check/type-error-text.ts";
import { renderStartOffer, renderWayOn } from "./next-move.ts";
import { shownChecksOf, type WatchState } from "./state.ts";

const LABEL_WIDTH = 8;

export function renderStepPanel(state: WatchState): string {
  const { report, stage } = state;
  if (!report) return "";
  const checks = shownChecksOf(state);
  const isNew = report.status === "not-started";
  const failing = isNew ? undefined : (firstFailing({ checks }) ?? failureBefore(report, stage));
  const paragraphs = [
    isNew ? renderNotStarted(state, "Press s") : renderWayOn(state),
    !isNew && failing && renderStartOffer(state, "Press s"),
    failing && explain(failing, state.traces?.get(failing.id)),
    renderTypeErrors(state.typeErrors ?? [], state.module),
    failing && renderEvidence(failing),
    checks.length > 0 && renderChecks(checks, hasStages(state.step)),
    renderStandIns(report),
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

/** `howToStart` begins the sentence that offers `start`. */
export function renderNotStarted(state: WatchState, howToStart: string): string {
  const { module, step } = state;
  const labelled = (label: string, text: string): string =>
    hang(`  ${paint.bold(label.padEnd(LABEL_WIDTH))}`, text, LABEL_WIDTH + 2);
  const files = Object.keys(step.files)
    .filter((name) => releasedTexts(`${folderOf(step)}/${name}`)[0]?.includes("TODO"))
    .map((name) => shownPath(module, step, name));
  return [
    labelled("Read", shownPath(module, step, "README.md")),
    renderStartOffer(state, howToStart),
    labelled(
      "Edit",
      `${files.join("\n")}\n${paint.dim("Fill in the TODOs. Each save runs the checks.")}`,
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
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

function renderChecks(checks: CheckReport[], isStaged: boolean): string {
  const ofStage = checks[0]?.required ? "This stage's checks" : "Stretch checks";
  const title = indent(2, paint.bold(isStaged ? ofStage : "All checks"));
  return [title, ...checks.map((check) => renderCheck(check))].join("\n");
}
