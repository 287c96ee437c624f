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
  // TODO (stage 1): add needsApproval, which asks for a person when the refund is above the limit.
  async execute({ invoiceId, reason }, runContext?: RunContext<RefundContext>) {
    // TODO (stage 1): file the refund, by step 2's rules.
    throw new Error("TODO: file the refund in request_refund");
  },
});

export const refundAgent = new Agent<RefundContext>({
  name: "Billing",
  instructions: "You answer billing questions for Acme Cloud. Look invoices up; never guess.",
  tools: [listInvoices, requestRefund],
});
