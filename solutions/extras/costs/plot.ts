import type { TurnCost } from "./types";

const CACHED = "░";
const FULL_PRICE = "█";

export function plotCosts(costs: TurnCost[], tokensPerCell: number): string {
  const cells = (tokens: number): number => Math.round(tokens / tokensPerCell);
  const lines = costs.map(({ turn, inputTokens, cachedTokens }) => {
    const bar = CACHED.repeat(cells(cachedTokens)).padEnd(cells(inputTokens), FULL_PRICE);
    return `${String(turn).padStart(2, "0")} ${bar} ${inputTokens}`;
  });
  return lines.join("\n");
}
