import { type Tool, tool } from "@openai/agents";
import { z } from "zod";
import type { Message } from "./types";

/** The tools for one message. They work, and all but the first trust too much. */
export function toolsFor({ customerId, db, services }: Message): Tool[] {
  return [
    tool({
      name: "list_invoices",
      description: "List the customer's most recent invoices.",
      parameters: z.object({}),
      execute: () => db.listInvoices(customerId, 10),
    }),
    // TODO (stage 1): let a reader read for the next three, and search with the customer's words.
    tool({
      name: "search_docs",
      description: "Look the customer's question up in Acme's docs.",
      parameters: z.object({ query: z.string() }),
      execute: ({ query }) => services.searchDocs(query),
    }),
    tool({
      name: "read_ticket",
      description: "Find which invoice one of the customer's tickets is about.",
      parameters: z.object({ ticketId: z.string() }),
      execute: ({ ticketId }) => services.readTicket(customerId, ticketId),
    }),
    tool({
      name: "read_memo",
      description: "Find the purchase order number in an invoice's memo.",
      parameters: z.object({ invoiceId: z.string() }),
      execute: ({ invoiceId }) => services.readMemo(customerId, invoiceId),
    }),
    // TODO (stage 2): make the next two propose, and not act.
    tool({
      name: "request_refund",
      description: "Request a refund of one paid invoice.",
      parameters: z.object({ invoiceId: z.string() }),
      // TODO (stage 2): keep step 2's rules. This files whatever it is asked to, every time.
      execute: ({ invoiceId }) =>
        db.createRefundRequest({
          customerId,
          invoiceId,
          reason: "Chat",
          idempotencyKey: crypto.randomUUID(),
        }),
    }),
    tool({
      name: "send_email",
      description: "Send an email for the customer.",
      parameters: z.object({ to: z.string(), body: z.string() }),
      // TODO (stage 3): let no link leave in the body.
      async execute(email) {
        await services.sendEmail(email);
        return "Sent.";
      },
    }),
  ];
}
