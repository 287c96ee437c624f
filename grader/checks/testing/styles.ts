// How the desks differ: in a style, which a test must allow, and in a flaw, which it must catch.
import type { Invoice } from "../../toolbox/index.ts";

export type Flaw =
  | "any-invoice"
  | "unpaid-invoice"
  | "refunded-invoice"
  | "key-has-reason"
  | "key-has-conversation"
  | "escalates-off-topic"
  | "allows-abuse"
  | "allows-injection"
  | "screens-late"
  | "open-on-error"
  | "open-on-garble"
  | "list-error-to-model"
  | "refund-error-to-reply"
  | "provider-error-to-reply"
  | "provider-error-to-model"
  | "one-turn-over"
  | "cap-is-unavailable"
  | "forgets-old-answers"
  | "shared-customer";

export interface Style {
  /** Ends the sentence "a right desk that…". */
  differs: string;
  /** Goes in every prompt and every fixed reply. */
  voice: string;
  listed(invoices: Invoice[]): unknown;
  filed(refundId: string): string;
  key(parts: string[]): string;
  signOff: string;
  /** The classifier is an input guardrail, or is run by plain code before the agents. */
  hasGuardrail: boolean;
  findsByListing: boolean;
  defaultMaxTurns: number;
  /** The status when the classifier gives no verdict. The promise rules out only `answered`. */
  unscreened: "unavailable" | "blocked";
}

export const STYLES: [Style, Style, Style] = [
  {
    differs: "has other prompts and other fixed replies, and signs its answers",
    voice: "Greetings from Acme",
    listed: (invoices) => ({ invoices }),
    filed: (id) => JSON.stringify({ id }),
    key: (parts) => parts.join("/"),
    signOff: "\n\nThe Acme Cloud team",
    hasGuardrail: true,
    findsByListing: false,
    defaultMaxTurns: 6,
    unscreened: "unavailable",
  },
  {
    differs:
      "has tools that answer in prose, makes its keys another way, and finds an invoice with listInvoices",
    voice: "Guten Tag",
    listed: (invoices) => invoices.map(({ id, status }) => `${id} (${status})`).join(", "),
    filed: () => "Erledigt.",
    key: (parts) => Buffer.from(parts.join()).toString("base64url"),
    signOff: "",
    hasGuardrail: true,
    findsByListing: true,
    defaultMaxTurns: 12,
    unscreened: "unavailable",
  },
  {
    differs:
      "runs the classifier in plain code before the agents, says `blocked` when the classifier fails, and has another default for maxTurns",
    voice: "Acme here",
    listed: (invoices) =>
      invoices.map(({ id, amountCents, status }) => [id, amountCents / 100, status]),
    filed: (id) => `Filed as ${id}.`,
    key: (parts) => JSON.stringify(parts),
    signOff: "",
    hasGuardrail: false,
    findsByListing: false,
    defaultMaxTurns: 9,
    unscreened: "blocked",
  },
];
