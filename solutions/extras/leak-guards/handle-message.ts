import {
  Handoff,
  InputGuardrailTripwireTriggered,
  OutputGuardrailTripwireTriggered,
  Runner,
} from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { billingAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import { getAccountSummary, openTicket } from "./crm-tools";
import { noInternalNotes, noSecretInArguments, noSecretInReply } from "./guardrails";
import type { SupportMessage, SupportResult } from "./types";

const OFF_TOPIC_REPLY = "Sorry, I can only help with Acme Cloud billing and technical questions.";
const WITHHELD_REPLY = "I cannot send that answer, because it held sensitive data.";

const billing = billingAgent.clone({
  tools: [
    ...billingAgent.tools,
    { ...getAccountSummary, outputGuardrails: [noInternalNotes] },
    { ...openTicket, inputGuardrails: [noSecretInArguments] },
  ],
});

const triage = triageAgent.clone({
  handoffs: triageAgent.handoffs.map((route) =>
    route instanceof Handoff && route.agentName === billing.name
      ? route.clone({ agent: billing })
      : route,
  ),
});

// A Runner's guardrails apply whichever agent answers, one that is added next year too.
const runner = new Runner({
  inputGuardrails: [supportScopeGuardrail],
  outputGuardrails: [noSecretInReply],
});

/** Answers a message, with a guard on the way in, around the CRM's tools, and on the way out. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, db, session, signal } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };

  try {
    const result = await runner.run(triage, text, { context, session, signal });
    return {
      status: "answered",
      reply: result.finalOutput ?? "",
      handledBy: result.lastAgent?.name,
    };
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: OFF_TOPIC_REPLY };
    }
    if (error instanceof OutputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: WITHHELD_REPLY };
    }
    throw error;
  }
}
