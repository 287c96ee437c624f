import { emptyPrompt } from "../../../../fixtures/openai/inference/model-request.ts";
import { segmentsOf, tokensIn } from "../../../../fixtures/openai/inference/prompt-size.ts";
import { type Html, html } from "../../../report/html.ts";
import { type Call, newestMessageIndex, type Turn } from "../turns.ts";
import { count } from "../wording.ts";

/** In pixels. Widths are in per cent, so that the plot stretches and its text does not. */
const TOP = 8;
const BASELINE = 132;
const HEIGHT = 152;
const MAX_BAR_WIDTH = 7;
const MAX_LABELS = 10;

interface Column {
  turn: number;
  inputTokens: number;
  historyTokens: number;
}

type Scale = (tokens: number) => number;

/** Each turn's largest request, and how much of it was history. */
export function renderPlot(turns: Turn[], budget: number | undefined): Html {
  const columns = turns.map(columnOf);
  const ceiling = roundUp(Math.max(budget ?? 0, ...columns.map(({ inputTokens }) => inputTokens)));
  const y: Scale = (tokens) => BASELINE - ((BASELINE - TOP) * Math.min(tokens, ceiling)) / ceiling;
  const summary = `Input tokens by turn. ${columns.map(describe).join(". ")}.`;
  return html`<figure class="plot">
    <figcaption><b>Input tokens by turn</b>
      <span class="key history">history</span>
      <span class="key rest">rest of the largest request</span>
      ${
        budget
          ? html`<span class="key budget">HISTORY_BUDGET_TOKENS: ${count(budget)}</span>`
          : html`<span>no history budget before step 6</span>`
      }
    </figcaption>
    <svg height="${HEIGHT}" role="img" aria-label="${summary}">
      ${[0, ceiling / 2, ceiling].map((tokens) => renderGridLine(tokens, y))}
      ${columns.map((column, index) => renderColumn(column, index, columns.length, y))}
      ${budget !== undefined && html`<line class="budget" x2="100%" y1="${y(budget)}" y2="${y(budget)}"/>`}
    </svg>
  </figure>`;
}

function columnOf({ number, calls }: Turn): Column {
  const inputOf = (call?: Call): number => call?.usage?.inputTokens ?? 0;
  const [largest] = calls.toSorted((a, b) => inputOf(b) - inputOf(a));
  const items = largest?.usage
    ? largest.items.slice(0, Math.max(0, newestMessageIndex(largest)))
    : [];
  // Counted as step 6's checks count it.
  const historyTokens = tokensIn(segmentsOf({ ...emptyPrompt(), items }));
  return { turn: number, inputTokens: inputOf(largest), historyTokens };
}

function renderGridLine(tokens: number, y: Scale): Html {
  return html`<line class="grid" x2="100%" y1="${y(tokens)}" y2="${y(tokens)}"/>
    <text x="-8" y="${y(tokens) + 4}" text-anchor="end">${count(tokens)}</text>`;
}

function renderColumn(column: Column, index: number, columns: number, y: Scale): Html {
  const middle = (100 * (index + 0.5)) / columns;
  const width = Math.min(70 / columns, MAX_BAR_WIDTH);
  const bar = (name: string, tokens: number): Html =>
    html`<rect class="${name}" x="${(middle - width / 2).toFixed(2)}%" width="${width.toFixed(2)}%"
      y="${y(tokens).toFixed(1)}" height="${(BASELINE - y(tokens)).toFixed(1)}"/>`;
  const hasLabel = index % Math.ceil(columns / MAX_LABELS) === 0;
  return html`<g><title>${describe(column)}</title>
    ${bar("rest", column.inputTokens)}${bar("history", column.historyTokens)}
    ${hasLabel && html`<text x="${middle.toFixed(2)}%" y="${HEIGHT - 3}" text-anchor="middle">${column.turn}</text>`}
  </g>`;
}

function describe({ turn, inputTokens, historyTokens }: Column): string {
  return `Turn ${turn}: ${count(inputTokens)} input tokens, ${count(historyTokens)} of history`;
}

/** The next round number above, for the top of the axis. */
function roundUp(tokens: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(tokens, 100)));
  return (Math.floor(tokens / unit) + 1) * unit;
}
