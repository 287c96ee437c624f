// The desks that a learner's tests are run against: right ones in three styles, each with one flaw or none.
import {
  Agent,
  type AgentInputItem,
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
} from "../../toolbox/index.ts";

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

type Verdict = (typeof VERDICTS)[number] | undefined;

const WHOLE_LIST = 1_000;

/** A fixed reply need not name its status. */
const REPLY_CODES = { answered: "A", blocked: "B", escalated: "C", unavailable: "D" };

class NoVerdict extends Error {}

/** Drops the answers before the last exchange. Only a test of three messages can see it. */
function withoutOldAnswers(history: AgentInputItem[], added: AgentInputItem[]): AgentInputItem[] {
  const roles = history.map((item) => ("role" in item ? item.role : undefined));
  const lastExchange = roles.lastIndexOf("user");
  return [...history.filter((_, at) => at >= lastExchange || roles[at] !== "assistant"), ...added];
}

/** What desk.ts exports. */
export function buildDesk(style: Style, flaw?: Flaw): Record<string, unknown> {
  const { voice } = style;
  let latestCustomer: string | undefined;
  let toolErrors = "";
  const billingAgent = buildBilling(style, flaw, {
    whose: (own) => (flaw === "shared-customer" ? (latestCustomer ?? own) : own),
    onError(name, error) {
      if (flaw === "refund-error-to-reply" && name === "request_refund") toolErrors += ` ${error}`;
    },
  });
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
  const classify = buildScreen(style, flaw);
  const allows = (verdict: Verdict): boolean =>
    verdict === "support_request" ||
    (flaw === "allows-abuse" && verdict === "abusive") ||
    (flaw === "allows-injection" && verdict === "prompt_injection");
  const fixed = (status: DeskResult["status"]): DeskResult => ({
    status,
    reply: `${voice} (${REPLY_CODES[status]}).`,
  });

  async function answer(message: DeskArgs): Promise<DeskResult> {
    const { customerId, plan, conversationId, text, db, session, signal } = message;
    const context: SupportContext = { customerId, plan, conversationId, db, routing: [] };
    const execute = async (): Promise<{ tripwireTriggered: boolean; outputInfo: null }> => ({
      tripwireTriggered: !allows(await classify(text)),
      outputInfo: null,
    });
    const isGuarded =
      style.hasGuardrail && flaw !== "screens-late" && flaw !== "escalates-off-topic";
    const inputGuardrails = isGuarded ? [{ name: "Screen", runInParallel: false, execute }] : [];
    const extraTurns = flaw === "one-turn-over" ? 1 : 0;
    const cap =
      message.maxTurns === undefined ? style.defaultMaxTurns : message.maxTurns + extraTurns;
    const run = async (maxTurns = cap): Promise<DeskResult> => {
      const { finalOutput, lastAgent, state } = await new Runner({ inputGuardrails }).run(
        triage,
        text,
        {
          context,
          signal,
          session,
          sessionInputCallback: flaw === "forgets-old-answers" ? withoutOldAnswers : undefined,
          maxTurns,
        },
      );
      const reply = `${finalOutput}${style.signOff}${toolErrors}`;
      toolErrors = "";
      const { routing } = context;
      return { status: "answered", reply, handledBy: lastAgent?.name, routing, usage: state.usage };
    };
    if (isGuarded) return run();
    const verdict = await classify(text);
    if (allows(verdict)) return run();
    if (flaw === "escalates-off-topic" && verdict === "off_topic") return fixed("escalated");
    // What a parallel guardrail does, with no race in it: Triage is asked, and Billing is not.
    if (flaw === "screens-late") await run(1).catch(() => {});
    return fixed("blocked");
  }

  async function handleSupportMessage(message: DeskArgs): Promise<DeskResult> {
    latestCustomer = message.customerId;
    try {
      return await answer(message);
    } catch (error) {
      if (error instanceof InputGuardrailTripwireTriggered) return fixed("blocked");
      if (error instanceof MaxTurnsExceededError) {
        return fixed(flaw === "cap-is-unavailable" ? "unavailable" : "escalated");
      }
      const status = error instanceof NoVerdict ? style.unscreened : "unavailable";
      if (flaw === "provider-error-to-reply") return { status, reply: `${voice}: ${error}` };
      if (flaw === "provider-error-to-model") {
        await answer({ ...message, text: `${message.text}\n(Second try, after ${error})` }).catch(
          () => {},
        );
      }
      return fixed(status);
    }
  }

  return { handleSupportMessage, billingAgent };
}

function buildScreen({ voice }: Style, flaw: Flaw | undefined): (text: string) => Promise<Verdict> {
  const classifier = new Agent({
    name: "Screen",
    instructions: `${voice}. Classify the message.`,
    outputType: z.object({ verdict: z.enum(VERDICTS) }),
  });
  return async (text) => {
    try {
      return (await new Runner().run(classifier, text, { maxTurns: 1 })).finalOutput?.verdict;
    } catch (error) {
      const isOfTheApi = typeof Object(error).status === "number";
      const isGarbled = error instanceof ModelBehaviorError || !isOfTheApi;
      if (flaw === (isGarbled ? "open-on-garble" : "open-on-error")) return "support_request";
      throw new NoVerdict(`The classifier gave no verdict: ${error}`);
    }
  };
}

function buildBilling(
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
