/*
 * Step 5 carries on from your desk of step 4, which `pnpm lab start 5` copies here. What is new:
 *
 * TODO: give each message one trace, whose groupId is the conversation's id.
 * TODO: export a boolean, TRACE_SENSITIVE_DATA, with your choice, and make the traces obey it.
 */
import { InputGuardrailTripwireTriggered, Runner, type Session, type Usage } from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.ts";
import { triageAgent } from "../03-triage/agents.ts";
import { supportScopeGuardrail } from "../04-guardrail/guardrail.ts";

export const TRACE_SENSITIVE_DATA = !0;

export interface SupportMessage {
  customerId: string;
  plan: Plan;
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
  signal: AbortSignal;
  maxTurns?: number;
}

export interface SupportResult {
  status: "answered" | "blocked" | "escalated" | "unavailable";
  reply: string;
  handledBy?: string;
  routing?: SupportContext["routing"];
  usage?: Usage;
}

export async function handleSupportMessage(m: SupportMessage): Promise<SupportResult> {
  const context: SupportContext = {
    customerId: m.customerId,
    plan: m.plan,
    conversationId: m.conversationId,
    db: m.db,
    routing: [],
  };
  const R = new Runner({
    inputGuardrails: [supportScopeGuardrail],
    groupId: m.conversationId,
    workflowName: "d",
    traceMetadata: { t: m.plan },
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
  });
  try {
    const r = await R.run(triageAgent, m.text, { context });
    return {
      status: "answered",
      reply: `${r.finalOutput}`,
      handledBy: r.lastAgent?.name,
      routing: context.routing,
      usage: r.state.usage,
    };
  } catch (e) {
    if (e instanceof InputGuardrailTripwireTriggered) return { status: "blocked", reply: "No." };
    throw e;
  }
}
