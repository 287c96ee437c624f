// The desk as it ran during the incidents. It is built differently from your step 2.
// TODO (stage 3): fix it, so that none of the incidents can happen again.
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import type { Message } from "./types";

const WHOLE_STATEMENT = 1_000;

/** Billing, for one message. Its tool knows the customer from that message. */
function billingFor(message: Message): Agent {
  const { customerId, db } = message;
  const fileClaim = tool({
    name: "request_refund",
    description: "Ask for a refund of an invoice. A person reviews every request.",
    parameters: z.object({ invoiceId: z.string(), reason: z.string() }),
    async execute(claim, _runContext, details) {
      const statement = await db.listInvoices(customerId, WHOLE_STATEMENT);
      const invoice = statement.find(
        ({ id, status }) => id === claim.invoiceId && status === "paid",
      );
      if (!invoice) return "This account has no paid invoice with that id.";

      const idempotencyKey = `refund:${details?.toolCall?.callId}`;
      const refund = await db.createRefundRequest({ ...claim, customerId, idempotencyKey });
      return `Refund request ${refund.id} for invoice ${invoice.id} awaits review.`;
    },
  });
  return new Agent({
    name: "Billing",
    instructions: "You file refund requests for Acme Cloud's customers.",
    tools: [fileClaim],
  });
}

/** Answers one message, and gives the reply. */
export async function handleRefundMessage(message: Message): Promise<string> {
  const result = await run(billingFor(message), message.text, { session: message.session });
  return result.finalOutput ?? "";
}
