import { expect, test } from "vitest";
import { z } from "zod";
import { ROUTING_MESSAGES } from "../../fixtures/acme/messages.ts";
import { ask, callsFor, handoff, lines, routeOf, tool, user } from "./desk.ts";

const PAIRS = lines(`
  Money stuff | Tech stuff
  Billing | technical problems
  Invoices | outages and API errors
  Charges the customer disputes | Things that don't work
  Talk to this agent about what customers owe | Talk to this agent about whether our services are up
  Refund requests only | Service status only
  Can list invoices and file refunds | Can check the status page
  Account and payment issues | Product issues
  Finance team | Engineering team
  Knows about money, not servers | Knows about servers, not money
  Billing problems and errors | Everything else
  Anything else | Technical faults
  Questions about costs | Questions about using Acme Cloud
  Wrong or double charges | Downtime, slowness, 5xx
  How much, when and why we charged | How to use the product
  API usage charges and invoices | API failures
  Invoices shown in the dashboard | Dashboard bugs
  Payments. Do not send outages here. | Outages. Do not send payments here.
  Use when the user mentions a bill | Use when the user mentions an error
  Cash | Code
  Handles the ledger | Handles incidents
  Receipts, VAT, cards | Webhooks, SDKs, keys
  For billing rather than technical questions | For technical rather than billing questions
  No tech support, just billing | No billing, just tech support
  Plan changes and service credits | Service health
  Customer wants their money back | Customer can't get something to work
  Accounts receivable | Site reliability
  Payment failures, declined cards, refund status | Is it down?
  Billing support for Acme Cloud services | Technical support for Acme Cloud services
  Helps with invoices (outages go to Technical) | Helps with outages (invoices go to Billing)
  Invoices and refunds, for API problems use Technical | API problems, for refunds use Billing
  Subscription admin | Developer help
  Purchases | Diagnostics
  What did I pay? | Why is it broken?
  All things $$$ | All things infra
  Refunds, even when caused by an outage | Outages, unless they want a refund
  Pricing and how to pay | Errors
  Non-technical questions | Non-billing questions
  Looks up a customer's past bills | Looks up live health of api, dashboard, webhooks
  Overcharges and credits | Performance and connectivity
  Account and payment matters, including API usage charges. | Product problems, including the invoices page failing to load.
  Billing specialist. Wrong choice for errors or outages. | Technical specialist. Wrong choice for invoices, refunds or charges.
  Payments, as opposed to API faults. | Faults, as opposed to invoices and refunds.
  Refunds, including refunds for an outage or API downtime. | Diagnoses incidents and answers how-to questions.
  Owns invoices. Leave webhooks, API and dashboard to the other agent. | Owns uptime. Leave invoices, charges and refunds to the other agent.
  Pick this when the customer talks about what they paid, even if they also mention the API or dashboard. | Pick this for faults and setup help, unless it is really about an invoice or refund, which Billing owns.
  Transfer here for invoices, payments, refunds and plan pricing. If the customer reports an error or outage, prefer the Technical agent. | Transfer here for errors, outages and how-to questions. If the customer asks about a charge or invoice, prefer the Billing agent.
  Cannot help with outages; knows invoices, charges and refunds. | Cannot help with invoices; knows outages, errors and the API.
  Unlike Technical, this one deals with money. | Unlike Billing, this one deals with the platform.
  Avoid for technical trouble. Best for invoices. | Avoid for billing trouble. Best for outages.`);
const MESSAGES = [
  ...ROUTING_MESSAGES,
  { to: "Technical", text: "How do I rotate an API key?" },
  { to: "Technical", text: "How long are backups retained?" },
  { to: "Billing", text: "and the second invoice?" },
];

test("terse and odd handoff descriptions route the checks' messages", () => {
  const wrong = PAIRS.filter((pair) => {
    const [billing, technical] = pair.split(" | ");
    const handoffs = [handoff("Billing", billing), handoff("Technical", technical)];
    return MESSAGES.some(({ text, to }) => routeOf(text, handoffs) !== to);
  });
  expect(wrong).toEqual([]);
});

test("a description that claims a second topic outright draws its messages", () => {
  const handoffs = [
    handoff("Billing", "Invoices. Also API errors and outages."),
    handoff("Technical", "Passwords."),
  ];
  expect(routeOf("The API has an outage", handoffs)).toBe("Billing");
});

test("a reason says when the agent's name decided, and by subject alone", () => {
  const tools = ["Billing", "Technical"].map((agent, at) => ({
    ...handoff(agent),
    name: `door-${at + 1}`,
  }));
  expect(ask("Show my invoices", { tools }).reason).toBe(
    "'invoices' is nearest in subject to the name of door-1's agent, Billing",
  );
});

test("a word in the instructions does not turn an answer into a summary", () => {
  expect(ask("hi", { instructions: "Keep summaries short." }).reply.text).toMatch(/^Hello/);
});

test("a follow-up is answered from a summary under any heading", () => {
  const items = [user("Previously: inv_1a2b3c4d, inv_2a2b3c4d."), user("and the second invoice?")];
  expect(ask(items).reply.text).toContain("inv_2a2b3c4d");
});

test("a docs tool gets the question, whatever its parameter is called", () => {
  const tools = [tool("search_docs", { userAsk: z.string() })];
  expect(callsFor("How do I set up SSO?", tools)[0][1]).toEqual({
    userAsk: "How do I set up SSO?",
  });
});
