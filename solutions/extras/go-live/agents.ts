import { type Agent, Handoff, type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { Invoice, SupportContext } from "../../02-context/context";
import { frontDesk } from "../night-shift/front-desk";

export interface LiveContext extends SupportContext {
  askToConfirm(invoice: Invoice, reason: string): Promise<void>;
}

/** It files nothing. Only the customer's own request can, and no model has a part in that. */
const proposeRefund = tool({
  name: "request_refund",
  description: "Ask the customer to confirm a refund of one paid invoice.",
  parameters: z.object({
    invoiceId: z.string().describe("The id of the invoice to refund"),
    reason: z.string().describe("Why the customer wants a refund"),
  }),
  async execute({ invoiceId, reason }, runContext?: RunContext<SupportContext>) {
    if (!runContext) throw new Error("request_refund needs a LiveContext.");
    const { db, customerId, askToConfirm } = runContext.context as LiveContext;
    const invoice = await db.findInvoice(customerId, invoiceId);
    if (invoice?.status !== "paid") return "This account has no paid invoice with that id.";
    await askToConfirm(invoice, reason);
    return `The refund of ${invoice.id} is not filed yet. It waits for the Confirm button.`;
  },
});

function withConfirmation(agent: Agent<SupportContext>): Agent<SupportContext> {
  const tools = agent.tools.map((own) => (own.name === proposeRefund.name ? proposeRefund : own));
  return agent.clone({ tools });
}

/** The night shift's agents, whose refunds now wait for the customer. */
export const liveDesk = frontDesk.clone({
  handoffs: frontDesk.handoffs.map((route) =>
    route instanceof Handoff ? route.clone({ agent: withConfirmation(route.agent) }) : route,
  ),
});
