import type { AgentInputItem } from "@openai/agents";
import { countTokens } from "gpt-tokenizer";

export const HISTORY_BUDGET_TOKENS: number = 2000;

/**
 * Chooses what the model is sent. `history` is all that the session holds, and `incoming` is the
 * new input. You may make it async.
 */
export function trimHistory(
  history: AgentInputItem[],
  incoming: AgentInputItem[],
): AgentInputItem[] {
  const starts = history.flatMap((item, index) =>
    "role" in item && item.role === "user" ? [index] : [],
  );
  let keepFrom = starts.at(-1) ?? 0;
  for (const start of starts.toReversed()) {
    const tokens = countTokens(JSON.stringify(history.slice(start)), {
      disallowedSpecial: new Set(),
    });
    if (tokens > HISTORY_BUDGET_TOKENS) break;
    keepFrom = start;
  }
  return [...history.slice(keepFrom), ...incoming];
}
