import { type AgentInputItem, tool } from "@openai/agents";
import { z } from "zod";
import type { TicketSource } from "./types";

/** It has no side effect. The run stops at it, and code that knows the customer opens the ticket. */
export const escalateToHuman = tool({
  name: "escalate_to_human",
  description: "Pass the conversation to a person. Use it when the customer asks for one.",
  parameters: z.object({ summary: z.string().describe("What the customer needs") }),
  execute: ({ summary }) => summary,
});

/** Opens the conversation's ticket, and gives its id. It needs no model, which may be what is down. */
export async function openTicket(message: TicketSource, why: string): Promise<string> {
  const { customerId, conversationId, text, session, tickets } = message;
  // A ticket with only the newest message is better than none.
  const history = await session.getItems().catch(() => []);
  // The customer's own words, because a model's summary may leave out the one fact that matters.
  const written = new Set([...history.flatMap(customersWords), text]);
  const { id } = await tickets.open({
    customerId,
    conversationId,
    summary: [why, "The customer wrote:", ...written].join("\n"),
    // One ticket for a conversation, however often the customer or the model asks.
    idempotencyKey: `ticket:${customerId}:${conversationId}`,
  });
  return id;
}

function customersWords(item: AgentInputItem): string[] {
  if (!("role" in item) || item.role !== "user") return [];
  if (typeof item.content === "string") return [item.content];
  return item.content.flatMap((part) => (part.type === "input_text" ? part.text : []));
}
