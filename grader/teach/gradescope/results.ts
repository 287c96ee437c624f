import type { StepReport } from "../../protocol/report.ts";
import { explanationOf, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { formatMark, type MarkedReport } from "../marks/marks.ts";

/** Gradescope's results.json. Learners read it, so it never names the seed. */
export function renderGradescope(report: MarkedReport): string {
  const results = {
    score: report.marks.score,
    output: summaryOf(report),
    // The default would render a learner's text as HTML.
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    tests: report.steps.flatMap((step, index) => testsOf(step, index + 1, report)),
  };
  return `${JSON.stringify(results, null, 2)}\n`;
}

function summaryOf({ problem, steps, marks, strict }: MarkedReport): string {
  if (problem) return `Nothing could be graded. ${problem}`;
  const lines = steps.map((step) => {
    const mark = marks.steps[step.id];
    return `${nameOf(step)}: ${verdictOf(step, strict)}${mark ? `, ${formatMark(mark)} points` : ""}`;
  });
  return lines.join("\n");
}

function testsOf(step: StepReport, number: number, { marks }: MarkedReport): object[] {
  return step.checks.map((check, index) => {
    const mark = marks.steps[step.id]?.checks[check.id];
    return {
      name: `${nameOf(step)}: ${titleOf(check)}`,
      number: `${number}.${index + 1}`,
      status: check.status === "passed" ? "passed" : "failed",
      score: mark?.score,
      max_score: mark?.outOf,
      output: explanationOf(check),
      tags: [step.id, check.id],
    };
  });
}
