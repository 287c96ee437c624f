import type { AgentInputItem } from "@openai/agents";

// Items in the shapes that the SDK stores in a session.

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
