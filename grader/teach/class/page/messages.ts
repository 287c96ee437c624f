import type { StepReport } from "../../../protocol/report.ts";
import { byCause, nameOf, titleOf, verdictOf } from "../../../report/explanation.ts";
import { type Html, html } from "../../../report/html.ts";
import { formatMark, type MarkedReport } from "../../marks/marks.ts";
import { type Row, reportPath, stepsPassed } from "../row.ts";
import { anchorOf, STATUS_LABELS } from "./parts.ts";

/** One submission's messages, folded away. Timelines are left to its feedback, to keep the page small. */
export function renderMessages(row: Row, rowNumber: number, report?: MarkedReport): Html {
  const isGraded = row.status === "graded";
  const verdict = isGraded
    ? `${stepsPassed(row)} of ${row.steps.length} steps passed`
    : STATUS_LABELS[row.status];
  const link = (ending: "txt" | "json", text: string): Html => {
    const path = reportPath(row, ending).split("/").map(encodeURIComponent).join("/");
    return html`<a href="${path}">${text}</a>`;
  };
  return html`<details id="${anchorOf(rowNumber)}"><summary><bdi>${row.name}</bdi><span class="muted">${verdict}</span><span>${row.mark ? formatMark(row.mark) : "no mark"}</span></summary>
<div class="messages">${row.reason && html`<p>${row.reason}</p>`}${isGraded && report?.steps.map((step) => stepMessages(step, report))}
<p class="muted">From <bdi>${row.source}</bdi> · ${link("txt", "Feedback for the learner")} · ${link("json", "JSON")} · <a href="#class">Back to the class</a></p></div></details>\n`;
}

function stepMessages(step: StepReport, { strict, marks }: MarkedReport): Html {
  const mark = marks.steps[step.id];
  const failures = (step.status === "not-started" ? [] : byCause(step.checks)).map(
    (checks) =>
      html`<div class="failure">${checks.map((check) => html`<p>✗ ${titleOf(check)}</p>`)}<pre>${checks[0].message}</pre></div>`,
  );
  return html`<h3>${nameOf(step)} <span class="muted">${verdictOf(step, strict)}${mark && ` · ${formatMark(mark)}`}</span></h3>${failures}`;
}
