import { plural } from "../../../../fixtures/text.ts";
import { type Html, html } from "../../../report/html.ts";
import { percentOf, round } from "../../marks/marks.ts";
import { stepsPassed } from "../row.ts";
import { type ClassView, linkTo, STATUS_LABELS, section } from "./parts.ts";

const BANDS = 10;
const BAND_WIDTH = 30;
const BAR_HEIGHT = 48;
const LABEL_HEIGHT = 14;

export function renderHeader({ rows, scheme }: ClassView): Html {
  const points = round(scheme.steps.reduce((sum, step) => sum + step.points, 0));
  const facts = [
    plural(rows.length, "submission"),
    plural(scheme.steps.length, "step"),
    plural(points, "point"),
    scheme.strict ? "stretch checks count" : "required checks",
    scheme.isolated && "each step marked in isolation",
    scheme.seed === undefined ? "default seed" : "a seed of your own",
  ];
  return html`<header><p class="product">Agents Workbook</p>
<h1>${scheme.title ?? "Class report"}</h1>
<p class="lead">${facts.filter(Boolean).join(" · ")}</p></header>
<nav aria-label="Sections"><a href="#class">Class</a><a href="#failures">Commonest failures</a><a href="#checks">Checks</a><a href="#messages">Messages</a></nav>`;
}

export function renderFigures({ rows, scheme }: ClassView): Html {
  const graded = rows.filter(({ status }) => status === "graded");
  const percents = graded
    .flatMap(({ mark }) => (mark ? percentOf(mark) : []))
    .sort((a, b) => a - b);
  const complete = graded.filter((row) => stepsPassed(row) === scheme.steps.length);
  const middle = percents.slice((percents.length - 1) >> 1, (percents.length >> 1) + 1);
  const figures = [
    ["Graded", html`${graded.length} <small>of ${rows.length}</small>`],
    ["Passed every step", complete.length],
    ["Median of the graded", meanOf(middle)],
    ["Mean of the graded", meanOf(percents)],
  ];
  return html`<dl class="figures">
${figures.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
<div class="spread"><dt>Spread of marks</dt><dd>${renderSpread(percents)}</dd></div></dl>`;
}

export function renderAttention({ rows, strays }: ClassView): Html | false {
  const items = [
    ...rows.flatMap(({ status, reason }, rowNumber) =>
      reason ? attentionItem(linkTo(rows, rowNumber), STATUS_LABELS[status], reason) : [],
    ),
    ...strays.map((name) =>
      attentionItem(
        html`<bdi>${name}</bdi>`,
        "Left out",
        "It is not a submission, and has no row.",
      ),
    ),
  ];
  const lead = "Settle these before you publish the marks.";
  const list = html`<ul class="card attention">${items}</ul>`;
  return items.length > 0 && section("attention", "To look into", lead, list);
}

function attentionItem(name: Html, label: string, reason: string): Html {
  return html`<li><span>${name}</span><span><span class="tag">${label}</span></span><span>${reason}</span></li>`;
}

function meanOf(percents: number[]): string {
  const sum = percents.reduce((total, percent) => total + percent, 0);
  return percents.length > 0 ? `${round(sum / percents.length, 1)}%` : "–";
}

function renderSpread(percents: number[]): Html {
  const bandOf = (percent: number): number => Math.min(BANDS - 1, Math.floor(percent / BANDS));
  const counts = Array.from(
    { length: BANDS },
    (_, band) => percents.filter((percent) => bandOf(percent) === band).length,
  );
  const baseline = LABEL_HEIGHT + BAR_HEIGHT;
  const bars = counts.map((count, band) => {
    const height = Math.max(1, Math.round((BAR_HEIGHT * count) / Math.max(1, ...counts)));
    const x = band * BAND_WIDTH;
    return html`<rect x="${x + 1}" y="${baseline - height}" width="${BAND_WIDTH - 2}" height="${height}"/>
${count > 0 && html`<text x="${x + BAND_WIDTH / 2}" y="${baseline - height - 3}" text-anchor="middle">${count}</text>`}`;
  });
  const width = BANDS * BAND_WIDTH;
  const foot = baseline + LABEL_HEIGHT;
  const spoken = counts.map((count, band) => `${count} from ${band * BANDS}%`).join(", ");
  return html`<svg viewBox="0 0 ${width} ${foot + 2}" role="img" aria-label="${spoken}">${bars}
<text x="0" y="${foot}">0%</text><text x="${width / 2}" y="${foot}" text-anchor="middle">50%</text><text x="${width}" y="${foot}" text-anchor="end">100%</text></svg>`;
}
