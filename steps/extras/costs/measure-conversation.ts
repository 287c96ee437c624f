import { Agent, type AgentInputItem, run } from "@openai/agents";
import type { HistoryWindow, TurnCost } from "./types";

const WINDOW_TURNS = 10;

// With no tools, each message takes one turn.
const assistant = new Agent({ name: "Assistant", instructions: "Answer in one sentence." });

export async function measureConversation(
  messages: string[],
  window: HistoryWindow,
): Promise<TurnCost[]> {
  // TODO (stage 3): send each message after the earlier exchanges, and record its cost.
  // TODO (stage 4): send only the earlier exchanges that the window keeps.
  throw new Error("TODO: record each turn's input and cached tokens in measureConversation");
}
