import type { AgentInputItem } from "@openai/agents";

export const HISTORY_BUDGET_TOKENS: number = 2500;

const estimate = (items: AgentInputItem[]) => Math.ceil(JSON.stringify(items).length / 4);

/** Replays the history: whenever the window overflows, it is cut to half, so its start rarely moves. */
export function trimHistory(
  history: AgentInputItem[],
  incoming: AgentInputItem[],
): AgentInputItem[] {
  const exchanges: AgentInputItem[][] = [];
  for (const item of history) {
    if (!exchanges.length || ("role" in item && item.role === "user")) exchanges.push([]);
    exchanges.at(-1)!.push(item);
  }
  const costs = exchanges.map(estimate);
  let start = 0,
    total = 0;
  costs.forEach((cost, i) => {
    total += cost;
    if (total > HISTORY_BUDGET_TOKENS)
      while (start < i && total > HISTORY_BUDGET_TOKENS / 2) total -= costs[start++]!;
  });
  console.log(
    `[debug] keeping ${exchanges.length - start}/${exchanges.length} exchanges, ~${total} tokens`,
  );
  return [...exchanges.slice(start).flat(), ...incoming];
}
