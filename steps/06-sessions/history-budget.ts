import type { AgentInputItem } from "@openai/agents";

// TODO: choose how many tokens of history a request may carry, from 1,000 to 4,000.
export const HISTORY_BUDGET_TOKENS: number = 0;

/**
 * Chooses what the model is sent. `history` is all that the session holds, and `incoming` is the
 * new input. You may make it async.
 */
export function trimHistory(
  history: AgentInputItem[],
  incoming: AgentInputItem[],
): AgentInputItem[] {
  // TODO: give the newest history that fits the budget, followed by `incoming`. Always keep the
  // last exchange, and never part a tool's result from its call.
  throw new Error("TODO: fit the history to the budget in trimHistory");
}
