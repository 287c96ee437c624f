import { Agent, type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import { listInvoices } from "../../02-context/billing-tools";
import type { Invoice, SupportContext } from "../../02-context/context";

export interface RefundContext extends SupportContext {
  limitCents: number;
}

export const RefundArguments = z.object({
  invoiceId: z.string().describe("The id of the invoice to refund"),
  reason: z.string().describe("Why the customer wants a refund"),
});

async function findRefundable(context: RefundContext, invoiceId: string): Promise<Invoice | null> {
  const invoice = await context.db.findInvoice(context.customerId, invoiceId);
  return invoice?.status === "paid" ? invoice : null;
}

const requestRefund = tool({
  name: "request_refund",
  description: "Request a refund of one paid invoice.",
  parameters: RefundArguments,
  // The amount comes from the database: one that the model wrote could be talked down.
  async needsApproval(runContext, { invoiceId }) {
    const context = runContext.context as RefundContext;
    const invoice = await findRefundable(context, invoiceId);
    return invoice !== null && invoice.amountCents > context.limitCents;
  },
  async execute({ invoiceId, reason }, runContext?: RunContext<RefundContext>) {
    if (!runContext) throw new Error("request_refund needs a RefundContext.");
    const { context } = runContext;
    // Looked up again, because days may have passed since the pause.
    const invoice = await findRefundable(context, invoiceId);
    if (!invoice) return "This account has no paid invoice with that id.";

    const { db, customerId } = context;
    const idempotencyKey = `refund:${customerId}:${invoice.id}`;
    const refund = await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey });
    return `Refund request ${refund.id} for invoice ${invoice.id} is filed.`;
  },
});

export const refundAgent = new Agent<RefundContext>({
  name: "Billing",
  instructions: "You answer billing questions for Acme Cloud. Look invoices up; never guess.",
  tools: [listInvoices, requestRefund],
});
