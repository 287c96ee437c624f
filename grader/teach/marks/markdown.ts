import type { StepReport } from "../../protocol/report.ts";
import { byCause, explanationOf, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { formatMark, hasMark, type MarkedReport } from "./marks.ts";

const SIGNS = { passed: "✅", failed: "❌", "not-started": "⬜" };

/** A GitHub job summary. What a learner's code produced appears only inside code blocks. */
export function renderMarkdown(report: MarkedReport): string {
  const heading = `## Agents Workbook: ${hasMark(report) ? `${formatMark(report.marks)} points` : "no mark"}`;
  const remarks = report.marks.remarks.map(codeBlock);
  const body = report.problem
    ? ["Nothing could be graded.", codeBlock(report.problem)]
    : [renderTable(report), ...remarks, ...report.steps.flatMap(renderFailures)];
  return `${[heading, ...body].join("\n\n")}\n`;
}

function renderTable({ steps, marks, strict }: MarkedReport): string {
  const rows = steps.map((step) => {
    const mark = marks.steps[step.id];
    const verdict = `${SIGNS[step.status]} ${verdictOf(step, strict)}`;
    const basis = mark?.onReference ? ", on the reference's earlier steps" : "";
    return `| ${literal(nameOf(step))} | ${verdict} | ${mark ? formatMark(mark) : ""}${basis} |`;
  });
  return ["| Step | Verdict | Points |", "|---|---|--:|", ...rows].join("\n");
}

function renderFailures(step: StepReport): string[] {
  const causes = step.status === "not-started" ? [] : byCause(step.checks);
  if (causes.length === 0) return [];
  const blocks = causes.flatMap((checks) => [
    checks.map((check) => `- **${literal(titleOf(check))}**`).join("\n"),
    codeBlock(explanationOf(checks[0])),
  ]);
  return [`### ${literal(nameOf(step))}`, ...blocks];
}

/** The fence is longer than any run of backticks inside it, so nothing can close it early. */
function codeBlock(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
}
