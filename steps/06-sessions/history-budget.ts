import type { AgentInputItem } from "@openai/agents";
import { countTokens } from "gpt-tokenizer";

// TODO (stage 8): choose how many tokens of history a request may carry, from 1,000 to 4,000.
export const HISTORY_BUDGET_TOKENS: number = 0;

/**
 * Chooses what the model is sent. `history` is all that the session holds, and `incoming` is the
 * new input. You may make it async.
 */
export function trimHistory(
  history: AgentInputItem[],
  incoming: AgentInputItem[],
): AgentInputItem[] {
  // TODO (stage 7): return the last exchange of `history`, followed by `incoming`.
  // TODO (stage 8): also keep the earlier exchanges that fit the budget.
  throw new Error("TODO: choose what the model is sent in trimHistory");
}
