// The desks that a learner's tests are run against: right ones in three styles, each with one flaw or none.
import {
  Agent,
  type AgentInputItem,
  handoff,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  ModelBehaviorError,
  Runner,
} from "@openai/agents";
import { z } from "zod";
import {
  type DeskArgs,
  type DeskResult,
  PRIORITIES,
  type SupportContext,
  VERDICTS,
} from "../../toolbox/index.ts";
import { buildBilling } from "./billing.ts";
import type { Flaw, Style } from "./styles.ts";

type Verdict = (typeof VERDICTS)[number] | undefined;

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
