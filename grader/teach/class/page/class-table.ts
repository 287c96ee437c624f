import { labelOf } from "../../../course/course.ts";
import { type Html, html } from "../../../report/html.ts";
import { percentOf } from "../../marks/marks.ts";
import type { Row, StepCell } from "../row.ts";
import { type ClassView, linkTo, STATUS_LABELS, section } from "./parts.ts";

/** The class against the steps. */
export function renderClassTable({ rows, scheme }: ClassView): Html {
  const headings = scheme.steps.map(({ step, points }) =>
    heading(labelOf(step).replace(/^Lab /, ""), `of ${points}`, step.title),
  );
  const passes = scheme.steps.map(
    (_, index) => rows.filter(({ steps }) => steps[index]?.status === "passed").length,
  );
  const body = rows.map(
    (row, rowNumber) =>
      html`<tr><th scope="row" data-value="${rowNumber}">${linkTo(rows, rowNumber)}</th>${cellsOf(row, scheme.steps.length)}</tr>\n`,
  );
  return section(
    "class",
    "The class against the steps",
    "Points by step. A tick is a passed step, and a dash one that was not started. A name leads to its messages.",
    html`<p class="filter" hidden><label>Find a name <input id="filter" type="search" autocomplete="off"></label> <output for="filter"></output></p>
<div class="card scroll" tabindex="0" role="group" aria-labelledby="class-title"><table class="class">
<thead><tr>${heading("Submission", "")}${heading("Total", "points")}${headings}</tr></thead>
<tbody>${body}</tbody>
<tfoot><tr><th scope="row">Passed the step</th><td></td>${passes.map((count) => html`<td>${count} of ${rows.length}</td>`)}</tr></tfoot>
</table></div>`,
  );
}

function heading(name: string, detail: string, title = name): Html {
  return html`<th scope="col"><button type="button" title="Sort by: ${title}"><span>${name}</span><small>${detail}</small></button></th>`;
}

function cellsOf({ status, mark, steps }: Row, stepCount: number): Html {
  const total = mark
    ? html`<td class="total" data-value="${mark.score}">${mark.score} <small>${Math.round(percentOf(mark))}%</small></td>`
    : html`<td class="total">no mark</td>`;
  if (status === "graded") return html`${total}${steps.map(stepCell)}`;
  return html`${total}<td class="problem" colspan="${stepCount}"><span class="tag">${STATUS_LABELS[status]}</span></td>`;
}

function stepCell({ status, score }: StepCell): Html {
  const text = { passed: `✓ ${score}`, failed: score, "not-started": "–" }[status];
  const shade = status === "failed" && score > 0 ? "partial" : status;
  return html`<td class="${shade}" data-value="${score}" title="${status.replace("-", " ")}">${text}</td>`;
}
