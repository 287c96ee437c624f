import { Agent, type AgentInputItem, run, user } from "@openai/agents";
import type { HistoryWindow, TurnCost } from "./types";

const WINDOW_TURNS = 10;

// With no tools, each turn is one request.
const assistant = new Agent({ name: "Assistant", instructions: "Answer in one sentence." });

export async function measureConversation(
  messages: string[],
  window: HistoryWindow,
): Promise<TurnCost[]> {
  let turns: AgentInputItem[][] = [];
  const costs: TurnCost[] = [];
  for (const message of messages) {
    if (window !== "whole" && turns.length > WINDOW_TURNS)
      turns = turns.slice(window === "sliding" ? -WINDOW_TURNS : -5);
    const result = await run(assistant, [...turns.flat(), user(message)]);
    turns.push([user(message), ...result.output]);
    const { inputTokens, inputTokensDetails } = result.state.usage;
    const cachedTokens = inputTokensDetails.reduce((sum, d) => sum + (d.cached_tokens ?? 0), 0);
    costs.push({ turn: costs.length + 1, inputTokens, cachedTokens });
  }
  return costs;
}
