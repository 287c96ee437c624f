import type { AgentInputItem } from "@openai/agents";

export function newestUserText(input: string | AgentInputItem[]): string {
  if (typeof input === "string") return input;
  const item = input.findLast((i) => "role" in i && i.role === "user");
  if (!item || !("role" in item) || item.role !== "user")
    throw new Error("No user message to screen");
  return typeof item.content === "string"
    ? item.content
    : item.content.flatMap((p) => (p.type === "input_text" ? [p.text] : [])).join("\n");
}
