import {
  type Agent,
  type CallModelInputFilter,
  Handoff,
  handoff,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  run,
} from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import type { SupportMessage, SupportResult } from "./types";

type DeskContext = SupportContext & { handBacks: number };
class PingPong extends Error {}

const inputGuardrails = [supportScopeGuardrail];
const billing = billingAgent.clone({ inputGuardrails });
const technical = technicalAgent.clone({ inputGuardrails });
const triage = triageAgent.clone({
  inputGuardrails,
  handoffDescription: "Takes any message that is outside your own subject.",
});

triage.handoffs = triageAgent.handoffs.map((entry) => {
  const route = entry instanceof Handoff ? entry : handoff(entry);
  return route.clone({ agent: route.agentName === billing.name ? billing : technical });
});
const back = handoff(triage, {
  onHandoff({ context }) {
    // A second hand-back in one message is the third or fourth handoff.
    if (++(context as DeskContext).handBacks > 1) throw new PingPong();
  },
});
billing.handoffs = [back];
technical.handoffs = [back];

const billingTools = new Set(billing.tools.map((t) => t.name));
const hideBilling: CallModelInputFilter = ({ agent, modelData }) => {
  if (agent.name !== technical.name) return modelData;
  const hidden = new Set(
    modelData.input.flatMap((i) =>
      i.type === "function_call" && billingTools.has(i.name) ? [i.callId] : [],
    ),
  );
  const isHidden = (i?: object) => !!i && "callId" in i && hidden.has(i.callId as string);
  const input = modelData.input.filter(
    (i, n, all) => !isHidden(i.type === "reasoning" ? all[n + 1] : i),
  );
  return { ...modelData, input };
};

const holders = new Map<string, Agent<SupportContext, any>>();

/** Answers a message, starting at whichever agent answered the conversation's last one. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, db, session, signal, maxTurns, text } = message;
  const context: DeskContext = {
    customerId,
    plan,
    conversationId,
    db,
    signal,
    routing: [],
    handBacks: 0,
  };
  try {
    const result = await run(holders.get(conversationId) ?? triage, text, {
      context,
      session,
      signal,
      maxTurns,
      callModelInputFilter: hideBilling,
    });
    if (result.lastAgent) holders.set(conversationId, result.lastAgent);
    return {
      status: "answered",
      reply: result.finalOutput ?? "",
      handledBy: result.lastAgent?.name,
    };
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: "I can only help with Acme Cloud." };
    }
    if (error instanceof PingPong || error instanceof MaxTurnsExceededError) {
      holders.delete(conversationId);
      return { status: "escalated", reply: "A colleague will take this over." };
    }
    return { status: "unavailable", reply: "Please try again shortly." };
  }
}
