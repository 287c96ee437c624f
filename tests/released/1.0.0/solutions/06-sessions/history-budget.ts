import type { AgentInputItem } from "@openai/agents";
import { countTokens } from "gpt-tokenizer";

export const HISTORY_BUDGET_TOKENS = 3_000;

/** A user message and all that followed it. A tool call and its result always share one. */
type Exchange = AgentInputItem[];

function splitIntoExchanges(history: AgentInputItem[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const item of history) {
    const current = exchanges.at(-1);
    if (!current || ("role" in item && item.role === "user")) exchanges.push([item]);
    else current.push(item);
  }
  return exchanges;
}

/** Counts keys and ids too, so it errs on the safe side, for every kind of item. */
function tokensIn(exchange: Exchange): number {
  // By default the tokenizer throws on text such as "<|endoftext|>", which anyone can type.
  return countTokens(JSON.stringify(exchange), { disallowedSpecial: new Set() });
}

/**
 * Chooses what the model is sent: the newest exchanges that fit the budget, then the new input.
 * Storage keeps everything, so each call replays the cuts from the start and finds the same ones.
 */
export function trimHistory(
  history: AgentInputItem[],
  incoming: AgentInputItem[],
): AgentInputItem[] {
  const kept: { exchange: Exchange; tokens: number }[] = [];
  const keptTokens = (): number => kept.reduce((sum, { tokens }) => sum + tokens, 0);

  for (const exchange of splitIntoExchanges(history)) {
    kept.push({ exchange, tokens: tokensIn(exchange) });
    while (kept.length > 1 && keptTokens() > HISTORY_BUDGET_TOKENS) {
      // Dropping the older half leaves the prompt's start, and so its cache, alone for a while.
      kept.splice(0, Math.floor(kept.length / 2));
    }
  }
  return [...kept.flatMap(({ exchange }) => exchange), ...incoming];
}
