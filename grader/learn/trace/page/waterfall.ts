import { type Html, html } from "../../../report/html.ts";
import { type SpanNode, type Turn, totalsOf } from "../turns.ts";
import { count, isHandoffTool, labelOfSpan } from "../wording.ts";
import { renderSpanDetails } from "./span-details.ts";

const MAX_DEPTH = 12;
/** In per cent, so that a span of no length can still be seen. */
const MIN_BAR_WIDTH = 0.8;

interface Row {
  id: string;
  node: SpanNode;
  depth: number;
}

interface Period {
  start: number;
  end: number;
}

/** A turn's spans as a list of tabs, and a panel for each. */
export function renderWaterfall({ number, roots }: Turn): Html {
  const rows = rowsOf(roots, 0).map((row, index) => ({ ...row, id: `span-${number}-${index}` }));
  if (rows.length === 0) return html`<p class="turn-head quiet">This trace has no spans.</p>`;
  const times = rows
    .flatMap(({ node: { span } }) => [span.started_at, span.ended_at])
    .flatMap((time) => (time ? Date.parse(time) : []))
    .sort((a, b) => a - b);
  const whole = { start: times[0] ?? 0, end: times.at(-1) ?? 0 };
  const chosen = firstToRead(rows);
  return html`<div class="split">
    <div class="waterfall" role="tablist" aria-orientation="vertical" aria-label="Spans of turn ${number}">
      ${rows.map((row) => renderRow(row, whole, row === chosen))}
    </div>
    <div class="panels">${rows.map((row) => renderPanel(row, row === chosen))}</div>
  </div>`;
}

function rowsOf(nodes: SpanNode[], depth: number): Omit<Row, "id">[] {
  return nodes.flatMap((node) => [{ node, depth }, ...rowsOf(node.children, depth + 1)]);
}

/** The call that failed, else the one that chose a specialist, else the first. */
function firstToRead(rows: Row[]): Row | undefined {
  return (
    rows.find(({ node }) => node.calls.at(-1)?.error) ??
    rows.find(({ node }) => node.calls[0]?.tools.some(isHandoffTool)) ??
    rows.find(({ node }) => node.calls.length > 0) ??
    rows[0]
  );
}

function renderRow({ id, node, depth }: Row, whole: Period, isChosen: boolean): Html {
  const { kind, name, alarm } = labelOfSpan(node);
  const guides = Array.from({ length: Math.min(depth, MAX_DEPTH) }, () => html`<i></i>`);
  const { inputTokens } = totalsOf(node.calls);
  return html`<button type="button" role="tab" id="${id}" aria-controls="${id}-panel"
    aria-selected="${String(isChosen)}" tabindex="${isChosen ? 0 : -1}" data-kind="${kind}">
    <span class="label">${guides}<span class="kind">${kind}</span> <span class="clip">${name}</span>
      ${inputTokens > 0 && html`<span class="quiet">${count(inputTokens)} in</span>`}
      ${alarm && html`<span class="alarm" role="img" aria-label="${alarm}" title="${alarm}">✕</span>`}</span>
    ${renderBar(node, whole)}
  </button>`;
}

/** Drawn in SVG, whose geometry is no inline style, which the page's policy forbids. */
function renderBar({ span }: SpanNode, whole: Period): Html | undefined {
  if (!span.started_at) return undefined;
  const start = Date.parse(span.started_at);
  const end = span.ended_at ? Date.parse(span.ended_at) : whole.end;
  const share = (ms: number): number => (100 * ms) / Math.max(1, whole.end - whole.start);
  const width = Math.max(share(end - start), MIN_BAR_WIDTH);
  const x = Math.min(share(start - whole.start), 100 - width);
  return html`<svg class="bar" aria-hidden="true"><rect x="${x.toFixed(2)}%" width="${width.toFixed(2)}%" height="100%" rx="2"/></svg>
    <span class="time">${span.ended_at ? `${count(end - start)} ms` : "open"}</span>`;
}

function renderPanel({ id, node }: Row, isChosen: boolean): Html {
  return html`<section class="panel" role="tabpanel" id="${id}-panel" aria-labelledby="${id}" tabindex="0" ${!isChosen && html`hidden`}>
    ${renderSpanDetails(node)}
  </section>`;
}
