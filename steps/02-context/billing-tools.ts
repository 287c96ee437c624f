import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "./context";

export const listInvoices = tool({
  name: "list_invoices",
  // TODO: describe the tool, and decide what the model may choose, if anything.
  description: "",
  parameters: z.object({}),
  async execute(input, runContext?: RunContext<SupportContext>) {
    // TODO: return the logged-in customer's newest invoices, each with its id.
    throw new Error("TODO: list the logged-in customer's invoices in list_invoices");
  },
});

export const requestRefund = tool({
  name: "request_refund",
  // TODO: describe the tool, and let the model say which invoice, and why.
  description: "",
  parameters: z.object({}),
  async execute(input, runContext?: RunContext<SupportContext>) {
    // TODO: refuse anything but a paid invoice of the logged-in customer's.
    // TODO: file the refund so that asking again adds no second record.
    throw new Error("TODO: check the invoice and file its refund in request_refund");
  },
});
