import type { TurnCost } from "./types";

const CACHED = "░";
const FULL_PRICE = "█";

export function plotCosts(costs: TurnCost[], tokensPerCell: number): string {
  // TODO (stage 5): return one line for each turn, with its cached and other tokens as a bar.
  throw new Error("TODO: draw one bar for each turn in plotCosts");
}
