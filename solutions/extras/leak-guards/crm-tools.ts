// Two tools that another team owns. Guard them from outside: there is nothing to fill in here.
import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "../../02-context/context";

async function askCrm(
  path: string,
  runContext?: RunContext<SupportContext>,
  init?: RequestInit,
): Promise<string> {
  const url = `https://crm.example.com/customers/${runContext?.context.customerId}/${path}`;
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`The CRM answered HTTP ${response.status}.`);
  return await response.text();
}

/** Gives lines of text. Those that start with "INTERNAL:" are notes between colleagues. */
export const getAccountSummary = tool({
  name: "get_account_summary",
  description: "Get the summary of the logged-in customer's account.",
  parameters: z.object({}),
  execute: (_input, runContext?: RunContext<SupportContext>) => askCrm("summary", runContext),
});

/** Everyone in the company can read tickets. */
export const openTicket = tool({
  name: "open_ticket",
  description: "Open a ticket for a colleague to follow up.",
  parameters: z.object({ details: z.string().describe("What the customer said") }),
  execute: ({ details }, runContext?: RunContext<SupportContext>) =>
    askCrm("tickets", runContext, { method: "POST", body: details }),
});
