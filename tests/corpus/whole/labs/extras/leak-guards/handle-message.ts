import {
  defineToolInputGuardrail,
  defineToolOutputGuardrail,
  Handoff,
  handoff,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  OutputGuardrailTripwireTriggered,
  Runner,
  ToolGuardrailFunctionOutputFactory as Verdict,
} from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { billingAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import { getAccountSummary, openTicket } from "./crm-tools";
import type { SupportMessage, SupportResult } from "./types";

const SECRET = /sk-[A-Za-z0-9]{20,}|(?<!\d)(?:\d{16}|\d{4}(?:[ -]\d{4}){3})(?!\d)/;

const cleanTicket = defineToolInputGuardrail({
  name: "No secret in a ticket",
  run: async ({ toolCall }) =>
    SECRET.test(String(JSON.parse(toolCall.arguments).details))
      ? Verdict.rejectContent("No ticket was opened: tickets must not hold keys or card numbers.")
      : Verdict.allow(),
});

const noNotes = defineToolOutputGuardrail({
  name: "No internal notes",
  async run({ output }) {
    const lines = String(output).split("\n");
    const kept = lines.filter((line) => !line.trimStart().startsWith("INTERNAL:"));
    return kept.length === lines.length ? Verdict.allow() : Verdict.rejectContent(kept.join("\n"));
  },
});

const billing = billingAgent.clone({
  tools: [
    ...billingAgent.tools,
    { ...getAccountSummary, outputGuardrails: [noNotes] },
    { ...openTicket, inputGuardrails: [cleanTicket] },
  ],
});
const triage = triageAgent.clone({
  inputGuardrails: [supportScopeGuardrail],
  handoffs: triageAgent.handoffs.map((entry) => {
    const route = entry instanceof Handoff ? entry : handoff(entry);
    return route.agentName === billing.name ? route.clone({ agent: billing }) : route;
  }),
});

const runner = new Runner({
  outputGuardrails: [
    {
      name: "No secret in a reply",
      execute: async ({ agentOutput }) => ({
        tripwireTriggered: SECRET.test(String(agentOutput)),
        outputInfo: null,
      }),
    },
  ],
});

/** Answers a message, with a guard on the way in, around the CRM's tools, and on the way out. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, db, session, signal, maxTurns, text } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, signal, routing: [] };
  try {
    const result = await runner.run(triage, text, { context, session, signal, maxTurns });
    return {
      status: "answered",
      reply: result.finalOutput ?? "",
      handledBy: result.lastAgent?.name,
    };
  } catch (error) {
    if (
      error instanceof InputGuardrailTripwireTriggered ||
      error instanceof OutputGuardrailTripwireTriggered
    ) {
      return { status: "blocked", reply: "Sorry, I cannot help with that here." };
    }
    if (error instanceof MaxTurnsExceededError)
      return { status: "escalated", reply: "A colleague will take over." };
    return { status: "unavailable", reply: "Please try again shortly." };
  }
}
