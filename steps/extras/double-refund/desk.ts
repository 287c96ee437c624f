// The desk as it ran during the incidents.
// TODO (stage 3): fix it, so that none of them can happen again.
import { Agent, type RunContext, run, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "../../02-context/context";
import type { Message } from "./types";

const requestRefund = tool({
  name: "request_refund",
  description: "Request a refund of one paid invoice. A person reviews every request.",
  parameters: z.object({
    invoiceId: z.string().describe("The id of the invoice to refund"),
    reason: z.string().describe("Why the customer wants a refund"),
  }),
  async execute({ invoiceId, reason }, runContext?: RunContext<SupportContext>, details?) {
    if (!runContext) throw new Error("request_refund needs a SupportContext.");
    const { db, customerId } = runContext.context;
    const invoice = await db.findInvoice(customerId, invoiceId);
    if (invoice?.status !== "paid") return "This account has no paid invoice with that id.";

    const idempotencyKey = `refund:${details?.toolCall?.callId}`;
    const refund = await db.createRefundRequest({ customerId, invoiceId, reason, idempotencyKey });
    return `Refund request ${refund.id} for invoice ${invoice.id} awaits review.`;
  },
});

const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  instructions: "You file refund requests for Acme Cloud's customers.",
  tools: [requestRefund],
});

/** Answers one message, and gives the reply. */
export async function handleRefundMessage(message: Message): Promise<string> {
  const { customerId, plan, conversationId, text, db, session } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [] };
  const result = await run(billingAgent, text, { context, session });
  return result.finalOutput ?? "";
}
