import { labelOf, type Step, stepById } from "../../../course/course.ts";
import { nameOf } from "../../../report/explanation.ts";
import { type Html, html } from "../../../report/html.ts";
import { type ClassView, linkTo, section } from "./parts.ts";
import type { CheckTally, Tally } from "./tally.ts";

const FAILURES_SHOWN = 10;

export function renderCommonestFailures(view: ClassView, tally: Tally): Html {
  const items = tally.commonestFailures(FAILURES_SHOWN).map((each) => failureItem(each, view));
  return section(
    "failures",
    "The commonest failures",
    "How many submissions first lost marks in a step at each check, and what they were told.",
    items.length > 0
      ? html`<ol class="card failures">${items}</ol>`
      : html`<p class="card none">No started step lost marks.</p>`,
  );
}

export function renderPassRates({ scheme }: ClassView, tally: Tally): Html {
  const tables = scheme.steps.map(({ step }) => passRateTable(step, tally.ofStep(step.id)));
  return section(
    "checks",
    "The pass rate of each check",
    "Among the submissions that started the step.",
    html`<div class="rates">${tables}</div>`,
  );
}

function failureItem(tally: CheckTally, { rows }: ClassView): Html {
  const { step, check, tripped, examples, wordings } = tally;
  const [[wording, times] = ["", 0]] = [...wordings].sort((a, b) => b[1] - a[1]);
  const names = examples.map((rowNumber, index) => [index > 0 && ", ", linkTo(rows, rowNumber)]);
  return html`<li><span class="count">${tripped}</span><div>
<h3>${labelOf(stepById(step.id))}: ${check.title} <code>${check.id}</code></h3>
<p class="wording">${times < tripped && html`<span class="muted">For ${times} of them:</span> `}${wording}</p>
<p class="muted">${names}${tripped > examples.length && ` and ${tripped - examples.length} more`}</p></div></li>`;
}

function passRateTable(step: Step, checks: CheckTally[]): Html {
  const started = checks[0]?.tried ?? 0;
  const lines = checks.map(({ check, passed }) => {
    const percent = Math.round((100 * passed) / Math.max(1, started));
    return html`<tr><th scope="row" title="${check.id}">${check.title}${!check.required && html` <span class="muted">(stretch)</span>`}</th>
<td><progress max="${started}" value="${passed}" aria-label="${passed} of ${started}" title="${passed} of ${started}"></progress></td><td>${percent}%</td></tr>`;
  });
  return html`<div class="card"><h3>${nameOf(step)} <span class="muted">${started} started</span></h3>
${started > 0 && html`<table>${lines}</table>`}</div>`;
}
