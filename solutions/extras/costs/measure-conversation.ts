import { Agent, type AgentInputItem, run, type Usage, user } from "@openai/agents";
import type { HistoryWindow, TurnCost } from "./types";

const WINDOW_TURNS = 10;

/** How many earlier exchanges stay, once there are more than the window holds. */
const TURNS_AFTER_A_CUT: Record<HistoryWindow, number> = {
  whole: Number.POSITIVE_INFINITY,
  sliding: WINDOW_TURNS,
  jumping: WINDOW_TURNS / 2,
};

// With no tools, each message takes one turn.
const assistant = new Agent({ name: "Assistant", instructions: "Answer in one sentence." });

function cachedTokensOf({ inputTokensDetails }: Usage): number {
  return inputTokensDetails.reduce((sum, details) => sum + (details.cached_tokens ?? 0), 0);
}

export async function measureConversation(
  messages: string[],
  window: HistoryWindow,
): Promise<TurnCost[]> {
  const costs: TurnCost[] = [];
  let earlier: AgentInputItem[][] = [];

  for (const text of messages) {
    if (earlier.length > WINDOW_TURNS) earlier = earlier.slice(-TURNS_AFTER_A_CUT[window]);
    const message = user(text);
    const { output, state } = await run(assistant, [...earlier.flat(), message]);
    earlier.push([message, ...output]);
    costs.push({
      turn: costs.length + 1,
      inputTokens: state.usage.inputTokens,
      cachedTokens: cachedTokensOf(state.usage),
    });
  }
  return costs;
}
