import type { StepReport } from "../../protocol/report.ts";
import { byCause, explanationOf, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { hang, indent, WIDTH } from "../../report/text.ts";
import { basisOf, lossOf } from "./mark-text.ts";
import { formatMark, hasMark, type MarkedReport, markedRuns } from "./marks.ts";
import type { Scheme } from "./scheme.ts";

/** Plain text for a learner: the marks, and every failure explained. It never names the seed. */
export function renderFeedback(report: MarkedReport, { title }: Scheme, name?: string): string {
  const { marks, problem } = report;
  const isExam = Object.values(marks.steps).some(({ exam }) => exam);
  const opening = [
    title,
    name && `Feedback for ${name}`,
    hasMark(report) ? `Marks: ${formatMark(marks)}` : "No mark",
    report.isolated && "Each step was graded on the reference's earlier steps (--isolated).",
    report.strict && !isExam && "Stretch checks count (--strict).",
    ...marks.remarks,
  ];
  const paragraphs = [
    indent(0, opening.filter(Boolean).join("\n")),
    ...(marks.comment ? [`From your instructor:\n${indent(2, marks.comment)}`] : []),
    ...(problem
      ? [indent(0, `Nothing could be graded. ${problem}`)]
      : markedRuns(report).map((step) => renderStep(step, report))),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

function renderStep(step: StepReport, report: MarkedReport): string {
  const marks = report.marks.steps[step.id];
  const tally = `${verdictOf(step, report.strict)}${marks ? ` · ${formatMark(marks)}` : ""}`;
  const heading = `${nameOf(step).padEnd(WIDTH - tally.length - 1)} ${tally}`;
  if (step.status === "not-started") return heading;

  const causes = byCause(step.checks);
  const lines = step.checks.map((check) => {
    if (check.status === "passed") return hang("  ✓ ", titleOf(check));
    const loss = lossOf(marks?.checks[check.id]);
    const title = hang("  ✗ ", titleOf(check) + (loss ? ` [${loss}]` : ""));
    const first = causes.find((group) => group.includes(check))?.[0] ?? check;
    const why =
      first === check
        ? explanationOf(check).replace(/^(?=.)/gm, "      ")
        : indent(6, `For the same reason as "${first.title}".`);
    return `${title}\n\n${why}\n`;
  });
  const basis = indent(2, basisOf(report, step.id).join("\n"));
  return [heading, "", basis, "", ...lines].join("\n").trimEnd();
}
