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
  description: "Request a refund of one invoice.",
  parameters: z.object({ invoiceId: z.string(), reason: z.string() }),
  async execute(input, runContext?: RunContext<SupportContext>) {
    if (!runContext) throw new Error("This tool needs a context.");
    const { db, customerId } = runContext.context;
    const { invoiceId, reason } = input;
    const invoice = await db.findInvoice(customerId, invoiceId);
    if (!invoice) return "There is no such invoice on this account.";
    if (invoice.status !== "paid")
      return `This invoice is ${invoice.status}, and not paid.`;
    const idempotencyKey = `refund:${invoiceId}`;
    const refund = await db.createRefundRequest({
      customerId,
      invoiceId,
      reason,
      idempotencyKey,
    });
    return `Refund request ${refund.id} is waiting for review.`;
  },
});
