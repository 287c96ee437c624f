import type { AgentInputItem } from "@openai/agents";
import { countTokens } from "gpt-tokenizer";

export const HISTORY_BUDGET_TOKENS: number = 0;

/**
 * Chooses what the model is sent. `history` is all that the session holds, and `incoming` is the
 * new input. You may make it async.
 */
export function trimHistory(
  history: AgentInputItem[],
  incoming: AgentInputItem[],
): AgentInputItem[] {
  const start = history.findLastIndex(
    (item) => "role" in item && item.role === "user",
  );
  return [...history.slice(Math.max(start, 0)), ...incoming];
}
