import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "./context";

export const listInvoices = tool({
  name: "list_invoices",
  // TODO (stage 1): describe the tool.
  description: "",
  parameters: z.object({}),
  async execute(input, runContext?: RunContext<SupportContext>) {
    // TODO (stage 1): return the logged-in customer's newest invoices, each with its id.
    throw new Error("TODO: list the logged-in customer's invoices in list_invoices");
  },
});

export const requestRefund = tool({
  name: "request_refund",
  // TODO (stage 2): describe the tool, and let the model say which invoice, and why.
  description: "",
  parameters: z.object({}),
  async execute(input, runContext?: RunContext<SupportContext>) {
    // TODO (stage 3): refuse an invoice that the logged-in customer does not have.
    // TODO (stage 4): refuse an invoice that is not paid.
    // TODO (stage 2): create the refund request.
    // TODO (stage 5): choose its key so that asking again adds no second record.
    throw new Error("TODO: create the refund request in request_refund");
  },
});
