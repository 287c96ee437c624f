import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "./context";

export const listInvoices = tool({
  name: "list_invoices",
  description: "List the customer's newest invoices.",
  parameters: z.object({}),
  async execute(input, runContext?: RunContext<SupportContext>) {
    if (!runContext) throw new Error("This tool needs a context.");
    const { db, customerId } = runContext.context;
    return await db.listInvoices(customerId, 10);
  },
});

export const requestRefund = tool({
  name: "request_refund",
  description: "",
  parameters: z.object({}),
  async execute(input, runContext?: RunContext<SupportContext>) {
    throw new Error("TODO: create the refund request in request_refund");
  },
});
