// Items in the shapes that the SDK stores in a session.
import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import { show } from "../../kit/text.ts";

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

/** The role and the text of an item that is a message. */
export function messageOf(item: AgentInputItem): { role: string; text: string } | undefined {
  if (!("role" in item)) return undefined;
  const parts = [item.content].flat().map((part) => Object(part).text ?? part);
  return { role: item.role, text: parts.filter((part) => typeof part === "string").join("") };
}

/** What an item shares with its copies and with no other item, if it has such a thing. */
export function idOf(item: AgentInputItem): string | undefined {
  return "callId" in item ? `${item.type} ${item.callId}` : item.id;
}

/** An item in a few words, for a failure message. */
export function describeItem(item: AgentInputItem): string {
  const message = messageOf(item);
  if (message) return `the ${message.role} message ${show(message.text)}`;
  return "name" in item ? `a ${item.type} of ${item.name}` : `a ${item.type} item`;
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
