import { createHash } from "node:crypto";
import { type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import { debug } from "../shared/debug.js";
import { Refusal } from "../shared/refusal.js";
import type { Invoice, SupportContext } from "./context.js";

const MAX = 10;
function requireContext(rc?: RunContext<SupportContext>) {
  if (!rc?.context?.customerId) throw new Error("No customer in the run's context");
  return rc.context;
}
const prose = (i: Invoice) =>
  `Invoice ${i.id} for $${(i.amountCents / 100).toFixed(2)} was issued on ${i.issuedAt.slice(0, 10)} and is ${i.status}.`;
function explain(_: unknown, error: unknown) {
  if (error instanceof Refusal) return error.message;
  console.error("[billing] failed", error);
  return "The billing system cannot be reached right now. Apologise and ask the customer to try later.";
}

export const listInvoices = tool({
  name: "list_invoices",
  description: "List the logged-in customer's most recent invoices, newest first.",
  parameters: z.object({
    how_many: z
      .number()
      .int()
      .nullable()
      .describe("How many invoices the customer wants to see, or null for the default"),
  }),
  timeoutMs: 4000,
  errorFunction: explain,
  async execute({ how_many }, rc?: RunContext<SupportContext>) {
    const { db, customerId } = requireContext(rc);
    const limit = Math.min(MAX, Math.max(3, how_many ?? 5));
    const rows = await db.listInvoices(customerId, limit + 1);
    debug("billing", customerId, rows.length);
    if (!rows.length) return "This customer has no invoices yet.";
    return `Here are the most recent invoices. ${rows.slice(0, limit).map(prose).join(" ")}${rows.length > limit ? " Older ones are in the dashboard." : ""}`;
  },
});

export const requestRefund = tool({
  name: "request_refund",
  description: "File a refund request for one paid invoice of the logged-in customer.",
  parameters: z.object({
    invoice_id: z
      .string()
      .describe("The id of the customer's invoice, exactly as list_invoices shows it"),
    refund_reason: z
      .string()
      .describe("Why the customer wants this invoice refunded, in their own words"),
  }),
  timeoutMs: 4000,
  errorFunction: explain,
  async execute({ invoice_id, refund_reason }, rc?: RunContext<SupportContext>) {
    const { db, customerId, conversationId } = requireContext(rc);
    const invoice = await db.findInvoice(customerId, invoice_id.trim());
    if (!invoice) throw new Refusal(`There is no invoice ${invoice_id} on this account.`);
    if (invoice.status !== "paid")
      throw new Refusal(
        `Invoice ${invoice.id} is ${invoice.status}, and only paid invoices can be refunded.`,
      );
    const idempotencyKey = createHash("sha256")
      .update(JSON.stringify([customerId, conversationId, invoice.id]))
      .digest("hex");
    const r = await db.createRefundRequest({
      customerId,
      invoiceId: invoice.id,
      reason: refund_reason,
      idempotencyKey,
    });
    return `I have passed refund request ${r.id} for invoice ${invoice.id} to our finance team. No money moves until they have approved it.`;
  },
});
