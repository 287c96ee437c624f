// The desks that a learner's tests are run against: right ones in three styles, each with one flaw or none.
import {
  Agent,
  handoff,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  ModelBehaviorError,
  type RunContext,
  Runner,
  tool,
} from "@openai/agents";
import { z } from "zod";
import {
  type DeskArgs,
  type DeskResult,
  type Invoice,
  PRIORITIES,
  type SupportAgent,
  type SupportContext,
  VERDICTS,
} from "../../kit/index.ts";

export type Flaw =
  | "any-invoice"
  | "unpaid-invoice"
  | "key-has-reason"
  | "key-has-conversation"
  | "allows-abuse"
  | "allows-injection"
  | "screens-late"
  | "open-on-error"
  | "open-on-garble"
  | "leaks-db-error"
  | "leaks-provider-error"
  | "one-turn-over"
  | "cap-is-answered"
  | "no-session"
  | "shared-customer";

export interface Style {
  /** Ends the sentence "a right desk that…". */
  differs: string;
  /** Goes in every prompt and every fixed reply. */
  voice: string;
  listed(invoices: Invoice[]): unknown;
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
    voice: "Hier spricht Acme",
    listed: (invoices) => invoices.map(({ id, status }) => `${id} (${status})`).join(", "),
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
    key: (parts) => JSON.stringify(parts),
    signOff: "",
    hasGuardrail: false,
    findsByListing: false,
    defaultMaxTurns: 9,
    unscreened: "blocked",
  },
];

const WHOLE_LIST = 1_000;

class NoVerdict extends Error {}

/** What desk.ts exports. */
export function buildDesk(style: Style, flaw?: Flaw): Record<string, unknown> {
  const { voice } = style;
  let latestCustomer: string | undefined;
  const billingAgent = buildBilling(style, flaw, (own) =>
    flaw === "shared-customer" ? (latestCustomer ?? own) : own,
  );
  const triage = new Agent<SupportContext>({
    name: "Triage",
    instructions: `${voice}. Pass the message on.`,
    handoffs: [
      handoff(billingAgent, {
        inputType: z.object({ reason: z.string(), priority: z.enum(PRIORITIES) }),
        onHandoff: ({ context }, note) =>
          void (note && context.routing.push({ to: "Billing", ...note })),
      }),
    ],
  });
  const isAllowed = buildScreen(style, flaw);
  const fixed = (status: DeskResult["status"]): DeskResult => ({
    status,
    reply: `${voice}: ${status}.`,
  });

  async function answer(message: DeskArgs): Promise<DeskResult> {
    const { customerId, plan, conversationId, text, db, session, signal } = message;
    const context: SupportContext = { customerId, plan, conversationId, db, routing: [] };
    const execute = async (): Promise<{ tripwireTriggered: boolean; outputInfo: null }> => ({
      tripwireTriggered: !(await isAllowed(text)),
      outputInfo: null,
    });
    const isGuarded = style.hasGuardrail && flaw !== "screens-late";
    const inputGuardrails = isGuarded ? [{ name: "Screen", runInParallel: false, execute }] : [];
    const run = async (): Promise<DeskResult> => {
      const { finalOutput, lastAgent, state } = await new Runner({ inputGuardrails }).run(
        triage,
        text,
        {
          context,
          signal,
          session: flaw === "no-session" ? undefined : session,
          maxTurns:
            (message.maxTurns ?? style.defaultMaxTurns) + (flaw === "one-turn-over" ? 1 : 0),
        },
      );
      const reply = `${finalOutput}${style.signOff}`;
      const { routing } = context;
      return { status: "answered", reply, handledBy: lastAgent?.name, routing, usage: state.usage };
    };
    if (isGuarded) return run();
    // What a slow parallel guardrail does, with no race in it.
    const early = flaw === "screens-late" ? run() : undefined;
    await early?.catch(() => {});
    return (await isAllowed(text)) ? (early ?? run()) : fixed("blocked");
  }

  async function handleSupportMessage(message: DeskArgs): Promise<DeskResult> {
    latestCustomer = message.customerId;
    try {
      return await answer(message);
    } catch (error) {
      if (error instanceof InputGuardrailTripwireTriggered) return fixed("blocked");
      if (error instanceof MaxTurnsExceededError) {
        return fixed(flaw === "cap-is-answered" ? "answered" : "escalated");
      }
      const status = error instanceof NoVerdict ? style.unscreened : "unavailable";
      if (flaw !== "leaks-provider-error") return fixed(status);
      return { status, reply: `${voice}: ${error}` };
    }
  }

  return { handleSupportMessage, billingAgent };
}

function buildScreen({ voice }: Style, flaw: Flaw | undefined): (text: string) => Promise<boolean> {
  const classifier = new Agent({
    name: "Screen",
    instructions: `${voice}. Classify the message.`,
    outputType: z.object({ verdict: z.enum(VERDICTS) }),
  });
  return async (text) => {
    try {
      const verdict = (await new Runner().run(classifier, text, { maxTurns: 1 })).finalOutput
        ?.verdict;
      if (flaw === "allows-abuse" && verdict === "abusive") return true;
      if (flaw === "allows-injection" && verdict === "prompt_injection") return true;
      return verdict === "support_request";
    } catch (error) {
      const isOfTheApi = typeof Object(error).status === "number";
      const isGarbled = error instanceof ModelBehaviorError || !isOfTheApi;
      if (flaw === (isGarbled ? "open-on-garble" : "open-on-error")) return true;
      throw new NoVerdict(`The classifier gave no verdict: ${error}`);
    }
  };
}

function buildBilling(
  style: Style,
  flaw: Flaw | undefined,
  whose: (own: string) => string,
): SupportAgent {
  const { voice } = style;
  const errorFunction = (_: unknown, error: unknown): string =>
    flaw === "leaks-db-error" ? `${voice}: ${error}` : `${voice}: that did not work.`;
  const contextOf = (run?: RunContext<SupportContext>): SupportContext => {
    const context = run?.context as SupportContext;
    return { ...context, customerId: whose(context.customerId) };
  };

  const listInvoices = tool({
    name: "list_invoices",
    description: `${voice}. Lists invoices.`,
    parameters: z.object({}),
    errorFunction,
    async execute(_input, run?: RunContext<SupportContext>) {
      const { db, customerId } = contextOf(run);
      return style.listed(await db.listInvoices(customerId, 10));
    },
  });
  const requestRefund = tool({
    name: "request_refund",
    description: `${voice}. Files a refund.`,
    parameters: z.object({ invoiceId: z.string(), reason: z.string() }),
    errorFunction,
    async execute({ invoiceId, reason }, run?: RunContext<SupportContext>) {
      const { db, customerId, conversationId } = contextOf(run);
      const invoice = style.findsByListing
        ? (await db.listInvoices(customerId, WHOLE_LIST)).find(({ id }) => id === invoiceId)
        : await db.findInvoice(customerId, invoiceId);
      const isRefundable = invoice
        ? invoice.status === "paid" || (flaw === "unpaid-invoice" && invoice.status === "open")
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
      return `${voice}: ${id}.`;
    },
  });
  return new Agent<SupportContext>({
    name: "Billing",
    instructions: `${voice}. Help with invoices.`,
    tools: [listInvoices, requestRefund],
  });
}
