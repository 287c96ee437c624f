// What every format says about how a step was marked.
import { shortLine } from "../../../fixtures/text.ts";
import { labelOf, stepById } from "../../course/course.ts";
import type { CheckReport, StepReport } from "../../protocol/report.ts";
import { type CheckMark, formatMark, type MarkedReport, round } from "./marks.ts";

const MAX_CAUSE_CHARS = 300;

/** Which run a step's marks are for, and which of its checks cannot earn. */
export function basisOf({ steps, marks }: MarkedReport, id: string): string[] {
  const own = steps.find((step) => step.id === id);
  const mark = marks.steps[id];
  if (mark?.exam) return mark.exam.basis;
  if (!own || !mark || own.status === "not-started") return [];
  const givens = Object.values(mark.checks).filter(({ given }) => given).length;
  return [
    mark.onReference
      ? `Marked on the reference's earlier steps, so that one bug costs marks once. On your own it would earn ${mark.asHandedIn}. ${causeIn(own, mark.onReference)}`
      : `Marked as handed in.${own.standIns.length > 0 ? ` The reference stood in for ${own.standIns.join(", ")}.` : ""}`,
    ...(givens > 0
      ? [
          `Only new work earns: ${givens} of the checks passed before this step was begun, and can only cost marks.`,
        ]
      : []),
  ];
}

/** The first check that the learner's own earlier steps made fail. */
export function heldBackBy(own: StepReport, onReference: StepReport): CheckReport | undefined {
  const passesThere = ({ id }: CheckReport): boolean =>
    onReference.checks.some((check) => check.id === id && check.status === "passed");
  return own.checks.find((check) => check.status !== "passed" && passesThere(check));
}

/** "0 of 2.5" or "costs 0.56", for a check that did not pass. Undefined where it has no weight. */
export function lossOf(mark: CheckMark | undefined): string | undefined {
  if (mark && mark.score < 0) return `costs ${round(-mark.score)}`;
  return mark && mark.outOf > 0 ? formatMark(mark) : undefined;
}

function causeIn(own: StepReport, onReference: StepReport): string {
  const { detail, at } = heldBackBy(own, onReference) ?? {};
  if (!detail) return "";
  const step = detail.earlierStep
    ? `your ${labelOf(stepById(detail.earlierStep)).toLowerCase()}`
    : "an earlier step";
  const place = detail.earlierStep && at ? ` (${at.file}${at.line ? `:${at.line}` : ""})` : "";
  return `The cause lies in ${step}${place}: ${shortLine(detail.happened, MAX_CAUSE_CHARS)}`;
}
