/*
 * Step 6 carries on from your desk of step 5, which `pnpm lab start 6` copies here. What is new:
 *
 * TODO: run each message on the session that is passed in, so that the desk remembers.
 * TODO: let trimHistory, from ./history-budget, choose which history the model is sent.
 */
import { InputGuardrailTripwireTriggered, Runner, type Session, type Usage } from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.ts";
import { triageAgent } from "../03-triage/agents.ts";
import { supportScopeGuardrail } from "../04-guardrail/guardrail.ts";
import { trimHistory } from "./history-budget.ts";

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
    const r = await R.run(triageAgent, m.text, {
      context,
      session: m.session,
      sessionInputCallback: trimHistory,
    });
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
