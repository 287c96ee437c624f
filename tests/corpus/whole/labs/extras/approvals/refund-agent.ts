import { Agent, type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";

export interface RefundContext extends SupportContext {
  limitCents: number;
}

const requestRefund = tool({
  name: "request_refund",
  description: "Request a refund of one paid invoice.",
  parameters: z.object({
    invoiceId: z.string().describe("The id of the invoice to refund"),
    reason: z.string().describe("Why the customer wants a refund"),
  }),
  async needsApproval(runContext, { invoiceId }) {
    const { db, customerId, limitCents } = runContext.context as RefundContext;
    const invoice = await db.findInvoice(customerId, invoiceId);
    return invoice?.status === "paid" && invoice.amountCents > limitCents;
  },
  async execute({ invoiceId, reason }, runContext?: RunContext<RefundContext>) {
    if (!runContext) throw new Error("request_refund needs a context.");
    const { db, customerId, conversationId } = runContext.context;
    const invoice = await db.findInvoice(customerId, invoiceId);
    if (!invoice) return `There is no invoice ${invoiceId} on this account.`;
    if (invoice.status !== "paid")
      return `${invoiceId} is ${invoice.status}, so it cannot be refunded.`;
    const idempotencyKey = JSON.stringify([customerId, conversationId, invoice.id]);
    const { id } = await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey });
    return `Refund ${id} for ${invoiceId} is filed and awaits review.`;
  },
});

export const refundAgent = new Agent<RefundContext>({
  name: "Billing",
  instructions: "You answer billing questions for Acme Cloud. Look invoices up; never guess.",
  tools: [listInvoices, requestRefund],
});
