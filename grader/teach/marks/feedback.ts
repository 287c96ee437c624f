import type { StepReport } from "../../protocol/report.ts";
import { byCause, explanationOf, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { hang, indent, WIDTH } from "../../report/text.ts";
import { formatMark, type MarkedReport, type StepMarks } from "./marks.ts";

/** Plain text for a learner: the marks, and every failure explained. It never names the seed. */
export function renderFeedback(report: MarkedReport, heading?: string): string {
  const opening = [
    heading,
    `Marks: ${formatMark(report.marks)}`,
    report.isolated && "Each step was graded on the reference's earlier steps (--isolated).",
    report.strict && "Stretch checks count (--strict).",
  ];
  const body = report.problem
    ? [indent(0, `Nothing could be graded. ${report.problem}`)]
    : report.steps.map((step) => renderStep(step, report.marks.steps[step.id], report.strict));
  return `${[indent(0, opening.filter(Boolean).join("\n")), ...body].join("\n\n")}\n`;
}

function renderStep(step: StepReport, marks: StepMarks | undefined, strict: boolean): string {
  const tally = `${verdictOf(step, strict)}${marks ? ` · ${formatMark(marks)}` : ""}`;
  const heading = `${nameOf(step).padEnd(WIDTH - tally.length - 1)} ${tally}`;
  if (step.status === "not-started") return heading;

  const causes = byCause(step.checks);
  const lines = step.checks.map((check) => {
    const lost = check.status !== "passed" && marks?.checks[check.id];
    const cost = lost && lost.outOf > 0 ? ` [${formatMark(lost)}]` : "";
    const title = hang(check.status === "passed" ? "  ✓ " : "  ✗ ", titleOf(check) + cost);
    if (check.status === "passed") return title;
    const first = causes.find((group) => group.includes(check))?.[0] ?? check;
    const why =
      first === check
        ? explanationOf(check).replace(/^(?=.)/gm, "      ")
        : indent(6, `For the same reason as "${first.title}".`);
    return `${title}\n\n${why}\n`;
  });
  const standIns =
    step.standIns.length > 0
      ? [indent(2, `The reference stood in for ${step.standIns.join(", ")}.`), ""]
      : [];
  return [heading, "", ...standIns, ...lines].join("\n").trimEnd();
}
