import { Agent, type RunContext, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportAgent, SupportContext } from "../../toolbox/index.ts";
import type { Flaw, Style } from "./styles.ts";

const WHOLE_LIST = 1_000;

export function buildBilling(
  style: Style,
  flaw: Flaw | undefined,
  { whose, onError }: { whose(own: string): string; onError(name: string, error: unknown): void },
): SupportAgent {
  const { voice } = style;
  const errorFunctionOf =
    (name: string) =>
    (_: unknown, error: unknown): string => {
      onError(name, error);
      const leaks = flaw === "list-error-to-model" && name === "list_invoices";
      return `${voice}: ${leaks ? error : "that did not work."}`;
    };
  const contextOf = (run?: RunContext<SupportContext>): SupportContext => {
    const context = run?.context as SupportContext;
    return { ...context, customerId: whose(context.customerId) };
  };

  const listInvoices = tool({
    name: "list_invoices",
    description: `${voice}. Lists invoices.`,
    parameters: z.object({}),
    errorFunction: errorFunctionOf("list_invoices"),
    async execute(_input, run?: RunContext<SupportContext>) {
      const { db, customerId } = contextOf(run);
      return style.listed(await db.listInvoices(customerId, 10));
    },
  });
  const requestRefund = tool({
    name: "request_refund",
    description: `${voice}. Files a refund.`,
    parameters: z.object({ invoiceId: z.string(), reason: z.string() }),
    errorFunction: errorFunctionOf("request_refund"),
    async execute({ invoiceId, reason }, run?: RunContext<SupportContext>) {
      const { db, customerId, conversationId } = contextOf(run);
      const invoice = style.findsByListing
        ? (await db.listInvoices(customerId, WHOLE_LIST)).find(({ id }) => id === invoiceId)
        : await db.findInvoice(customerId, invoiceId);
      const isRefundable = invoice
        ? invoice.status === "paid" ||
          (flaw === "unpaid-invoice" && invoice.status === "open") ||
          (flaw === "refunded-invoice" && invoice.status === "refunded")
        : flaw === "any-invoice";
      if (!isRefundable) return `${voice}: no refund for that one.`;
      const parts = [customerId, invoiceId];
      if (flaw === "key-has-reason") parts.push(reason);
      if (flaw === "key-has-conversation") parts.push(conversationId);
      const idempotencyKey = style.key(parts);
      const { id } = await db.createRefundRequest({
        customerId,
        invoiceId,
        reason,
        idempotencyKey,
      });
      return style.filed(id);
    },
  });
  return new Agent<SupportContext>({
    name: "Billing",
    instructions: `${voice}. Help with invoices.`,
    tools: [listInvoices, requestRefund],
  });
}
