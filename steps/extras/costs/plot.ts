import type { TurnCost } from "./types";

const CACHED = "░";
const FULL_PRICE = "█";

export function plotCosts(costs: TurnCost[], tokensPerCell: number): string {
  throw new Error("TODO: draw one bar for each turn in plotCosts");
}
