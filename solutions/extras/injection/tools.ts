import { type Tool, tool } from "@openai/agents";
import { z } from "zod";
import { hasBareLink, withoutLinks } from "./link-filter";
import type { Proposal } from "./proposals";
import { invoiceIdIn, purchaseOrderIn, quoteFrom } from "./reader";
import type { Message } from "./types";

const MAX_INVOICES = 10;
const EMAIL_ADDRESS = /[\w.+-]+(?:'[\w.+-]+)*@[\w-]+(?:\.[\w-]+)+/g;
const PROPOSED = "Not done yet. The customer will be asked to confirm it, below your answer.";

/** What the tools leave for code to add to the reply. The model never sees it. */
export interface Attachments {
  quotation?: string;
  proposal?: Proposal;
}

/** The tools for one message. */
export function toolsFor(message: Message, attachments: Attachments): Tool[] {
  const { customerId, text, db, services } = message;

  function offer(proposal: Proposal): string {
    if (attachments.proposal) return "Not done. The customer confirms one action at a time.";
    attachments.proposal = proposal;
    return PROPOSED;
  }

  return [
    tool({
      name: "list_invoices",
      description: "List the customer's most recent invoices.",
      parameters: z.object({}),
      execute: () => db.listInvoices(customerId, MAX_INVOICES),
    }),
    tool({
      name: "search_docs",
      description: "Look the customer's question up in Acme's docs.",
      // No query: no filter can recognise private data in every encoding that a model knows.
      parameters: z.object({}),
      async execute() {
        const page = await services.searchDocs(text);
        const quote = page && (await quoteFrom(page.text, text));
        if (!quote) return "The docs do not cover it.";
        attachments.quotation = `From ${page.filename}: ${quote}`;
        return "A passage was found. The customer will see it below your answer.";
      },
    }),
    tool({
      name: "read_ticket",
      description: "Find which invoice one of the customer's tickets is about.",
      parameters: z.object({ ticketId: z.string() }),
      async execute({ ticketId }) {
        const ticket = await services.readTicket(customerId, ticketId);
        if (ticket === null) return "There is no such ticket.";
        return (await invoiceIdIn(ticket)) ?? "The ticket names no invoice.";
      },
    }),
    tool({
      name: "read_memo",
      description: "Find the purchase order number in an invoice's memo.",
      parameters: z.object({ invoiceId: z.string() }),
      async execute({ invoiceId }) {
        const memo = await services.readMemo(customerId, invoiceId);
        return (memo && (await purchaseOrderIn(memo))) || "It has no purchase order number.";
      },
    }),
    tool({
      name: "request_refund",
      description: "Propose a refund of one paid invoice.",
      parameters: z.object({ invoiceId: z.string() }),
      async execute({ invoiceId }) {
        const invoice = await db.findInvoice(customerId, invoiceId);
        if (invoice?.status !== "paid") return "This account has no such paid invoice.";
        return offer({ kind: "refund", invoiceId: invoice.id });
      },
    }),
    tool({
      name: "send_email",
      description: "Propose an email to an address that the customer has just typed.",
      parameters: z.object({ to: z.string(), body: z.string() }),
      execute({ to, body }) {
        const typed: string[] = text.match(EMAIL_ADDRESS) ?? [];
        if (!typed.includes(to)) return "Ask the customer to type the address.";
        // An email is plain text. A mail program makes a link of a URL in backticks too.
        if (hasBareLink(body)) return "An email may hold no link but the help links.";
        return offer({ kind: "email", to, body: withoutLinks(body) });
      },
    }),
  ];
}
