import type { VNode } from "preact";
import { count } from "../../../services/trace/labels.ts";
import type { TurnSize } from "../../../services/trace/page-data.ts";

/** In pixels. Widths are in per cent, so that the plot stretches and its text does not. */
const TOP = 8;
const BASELINE = 112;
const HEIGHT = 132;
const MAX_BAR_WIDTH = 7;
const MAX_LABELS = 10;

export function TokenPlot({ sizes, budget }: { sizes: TurnSize[]; budget?: number }): VNode {
  const ceiling = roundUp(Math.max(budget ?? 0, ...sizes.map(({ inputTokens }) => inputTokens)));
  const y = (tokens: number): number =>
    BASELINE - ((BASELINE - TOP) * Math.min(tokens, ceiling)) / ceiling;
  const width = Math.min(70 / sizes.length, MAX_BAR_WIDTH);
  const column = (size: TurnSize, index: number): VNode => {
    const middle = (100 * (index + 0.5)) / sizes.length;
    const bar = (name: string, tokens: number): VNode => (
      <rect
        class={name}
        x={`${middle - width / 2}%`}
        width={`${width}%`}
        y={y(tokens)}
        height={BASELINE - y(tokens)}
        rx="2"
      />
    );
    return (
      <g key={size.turn}>
        <title>{describe(size)}</title>
        {bar("rest", size.inputTokens)}
        {bar("history", size.historyTokens)}
        {index % Math.ceil(sizes.length / MAX_LABELS) === 0 && (
          <text x={`${middle}%`} y={HEIGHT - 3} text-anchor="middle">
            {size.turn}
          </text>
        )}
      </g>
    );
  };
  return (
    <figure class="plot">
      <figcaption class="row">
        <b>Input tokens by message</b>
        <span class="key history">history</span>
        <span class="key rest">rest of the largest request</span>
        {budget && <span class="key budget">HISTORY_BUDGET_TOKENS: {count(budget)}</span>}
      </figcaption>
      <svg
        height={HEIGHT}
        role="img"
        aria-label={`Input tokens by message. ${sizes.map(describe).join(". ")}.`}
      >
        {[0, ceiling / 2, ceiling].map((tokens) => (
          <g key={tokens}>
            <line x2="100%" y1={y(tokens)} y2={y(tokens)} />
            <text x="-8" y={y(tokens) + 4} text-anchor="end">
              {count(tokens)}
            </text>
          </g>
        ))}
        {sizes.map(column)}
        {budget && <line class="budget" x2="100%" y1={y(budget)} y2={y(budget)} />}
      </svg>
    </figure>
  );
}

function describe({ turn, inputTokens, historyTokens }: TurnSize): string {
  return `Message ${turn}: ${count(inputTokens)} input tokens, ${count(historyTokens)} of history`;
}

/** The next round number above, for the top of the axis. */
function roundUp(tokens: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(tokens, 100)));
  return (Math.floor(tokens / unit) + 1) * unit;
}
