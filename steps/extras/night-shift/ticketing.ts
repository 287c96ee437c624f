import { tool } from "@openai/agents";
import { z } from "zod";
import type { TicketSource } from "./types";

/** It has no side effect. The run stops at it, and code that knows the customer opens the ticket. */
export const escalateToHuman = tool({
  name: "escalate_to_human",
  description: "Pass the conversation to a person. Use it when the customer asks for one.",
  parameters: z.object({ summary: z.string().describe("What the customer needs") }),
  execute: ({ summary }) => summary,
});

/** Opens the conversation's ticket, and gives its id. `why` is for the colleague who reads it. */
export async function openTicket(message: TicketSource, why: string): Promise<string> {
  // TODO (stage 1): open one ticket for the conversation, with all that a colleague needs.
  throw new Error("TODO: write openTicket");
}
