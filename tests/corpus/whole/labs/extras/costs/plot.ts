import type { TurnCost } from "./types";

const CACHED = "░";
const FULL_PRICE = "█";

export function plotCosts(costs: TurnCost[], tokensPerCell: number): string {
  const cells = (tokens: number) => Math.ceil(tokens / tokensPerCell);
  return costs
    .map(
      ({ turn, inputTokens, cachedTokens }) =>
        `${String(turn).padStart(3)} ${CACHED.repeat(cells(cachedTokens))}${FULL_PRICE.repeat(cells(inputTokens - cachedTokens))} ${inputTokens}\n`,
    )
    .join("");
}
