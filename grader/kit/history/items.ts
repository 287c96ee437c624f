// Items in the shapes that the SDK stores in a session.
import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";

export function userItem(text: string): AgentInputItem {
  return { type: "message", role: "user", content: text };
}

export function assistantItem(text: string): AgentInputItem {
  return {
    type: "message",
    role: "assistant",
    status: "completed",
    content: [{ type: "output_text", text }],
  };
}

export function callItem(callId: string, name: string, input: object): AgentInputItem {
  const json = JSON.stringify(input);
  return { type: "function_call", callId, name, status: "completed", arguments: json };
}

export function resultItem(callId: string, name: string, text: string): AgentInputItem {
  const output = { type: "text", text } as const;
  return { type: "function_call_result", callId, name, status: "completed", output };
}

/** The first of `wanted` that `items` lacks, or has out of order. */
export function firstMissing(
  items: AgentInputItem[],
  wanted: AgentInputItem[],
): AgentInputItem | undefined {
  let next = 0;
  for (const item of items) if (isDeepStrictEqual(item, wanted[next])) next += 1;
  return wanted[next];
}
