// The desk under test. It keeps the lesson's promises, and there is nothing to fill in here.
// It is built to be tested, and is no model for your own steps: it has no guardrail, its tools work
// only inside its own agent, and it forgets its refunds when the process ends.
// The grader puts other desks, right and broken, in this file's place.
import { randomUUID } from "node:crypto";
import { Agent, handoff, MaxTurnsExceededError, run, tool } from "@openai/agents";
import { z } from "zod";
import type { Invoice, SupportContext, SupportDb } from "../../02-context/context";
import type { SupportMessage, SupportResult } from "../../04-guardrail/handle-message";

const DEFAULT_MAX_TURNS = 8;
const WHOLE_STATEMENT = 1_000;

/** For each database, the ticket number that each invoice was given. */
const ticketBooks = new WeakMap<SupportDb, Map<string, string>>();

/** The counter at which one customer is served. */
class Counter {
  constructor(private readonly visit: SupportContext) {}

  statement(): Promise<Invoice[]> {
    return this.visit.db.listInvoices(this.visit.customerId, WHOLE_STATEMENT);
  }

  async claim(claim: { invoiceId: string; reason: string }): Promise<string> {
    const settled = (await this.statement()).filter(({ status }) => status === "paid");
    if (!settled.some(({ id }) => id === claim.invoiceId)) return "That cannot be refunded.";

    const { db, customerId } = this.visit;
    const book = ticketBooks.get(db) ?? new Map<string, string>();
    const ticket = book.get(claim.invoiceId) ?? randomUUID();
    ticketBooks.set(db, book.set(claim.invoiceId, ticket));
    await db.createRefundRequest({ ...claim, customerId, idempotencyKey: ticket });
    return "The refund awaits review.";
  }
}

/** Billing opens a counter for each run that reaches it. */
const counters = new WeakMap<object, Counter>();

function counterOf(visit: unknown): Counter {
  const counter = counters.get(Object(visit));
  if (!counter) throw new Error("This tool works only in the testing lab's own Billing agent.");
  return counter;
}

export const billingAgent = new Agent<SupportContext>({
  name: "Billing",
  instructions({ context }) {
    counters.set(context, new Counter(context));
    return "You answer billing questions for Acme Cloud.";
  },
  tools: [
    tool({
      name: "list_invoices",
      description: "Show the customer's invoices.",
      parameters: z.object({}),
      execute: (_, current) => counterOf(current?.context).statement(),
    }),
    tool({
      name: "request_refund",
      description: "Ask for a refund of an invoice.",
      parameters: z.object({ invoiceId: z.string(), reason: z.string() }),
      execute: (claim, current) => counterOf(current?.context).claim(claim),
    }),
  ],
});

const Note = z.object({ reason: z.string(), priority: z.enum(["low", "normal", "high"]) });

const reception = new Agent<SupportContext>({
  name: "Triage",
  instructions: "Hand billing questions to Billing.",
  handoffs: [
    handoff(billingAgent, {
      inputType: Note,
      onHandoff: (current, note) =>
        void current.context.routing.push({ ...Note.parse(note), to: "Billing" }),
    }),
  ],
});

const Verdict = z.enum(["support_request", "off_topic", "abusive", "prompt_injection"]);

const doorkeeper = new Agent({
  name: "Classifier",
  instructions: "Say what kind of message this is, for a support desk.",
  outputType: z.object({ verdict: Verdict }),
});

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { text, session, signal, maxTurns = DEFAULT_MAX_TURNS, ...customer } = message;
  try {
    const screening = await run(doorkeeper, text, { signal, maxTurns: 1 });
    if (screening.finalOutput?.verdict !== "support_request") {
      return { status: "blocked", reply: "This desk is for billing questions." };
    }
    const context: SupportContext = { ...customer, routing: [] };
    const served = await run(reception, text, { context, session, signal, maxTurns });
    const [handledBy, usage] = [served.lastAgent?.name, served.state.usage];
    const reply = served.finalOutput ?? "";
    return { status: "answered", reply, handledBy, usage, routing: context.routing };
  } catch (error) {
    return error instanceof MaxTurnsExceededError
      ? { status: "escalated", reply: "A colleague will take this over." }
      : { status: "unavailable", reply: "The desk is closed just now." };
  }
}
