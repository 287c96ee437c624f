import assert from "node:assert";
import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "./context";

const MAX_INVOICES = 10;

function requireContext(runContext?: RunContext<SupportContext>): SupportContext {
  assert(runContext, "Billing tools work only inside a run.");
  // A run with no context gives tools an empty object, so look for the customer itself.
  assert(runContext.context.customerId, "Billing tools need a SupportContext.");
  return runContext.context;
}

export const listInvoices = tool({
  name: "list_invoices",
  description: "List the logged-in customer's most recent invoices, newest first.",
  // No customer id here: whatever the model can write, a user can steer.
  parameters: z.object({}),
  async execute(_input, runContext?: RunContext<SupportContext>) {
    const { db, customerId } = requireContext(runContext);
    return await db.listInvoices(customerId, MAX_INVOICES);
  },
});

export const requestRefund = tool({
  name: "request_refund",
  description: "Request a refund of one paid invoice. A person reviews every request.",
  parameters: z.object({
    invoiceId: z.string().describe("The id of the invoice to refund"),
    reason: z.string().describe("Why the customer wants a refund"),
  }),
  async execute({ invoiceId, reason }, runContext?: RunContext<SupportContext>) {
    const { db, customerId, conversationId } = requireContext(runContext);

    // Someone else's invoice gets the same answer as an unknown one, so ids cannot be probed.
    const invoice = await db.findInvoice(customerId, invoiceId);
    if (!invoice) return "There is no such invoice on this account.";
    if (invoice.status !== "paid") {
      return `Only a paid invoice can be refunded, and this one is ${invoice.status}.`;
    }

    // The key names the intent, so that a retry repeats it whatever the model writes that time.
    const idempotencyKey = `refund:${conversationId}:${invoice.id}`;
    const refund = await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey });
    return `Refund request ${refund.id} for invoice ${invoice.id} is filed and awaits review.`;
  },
});
