import { InputGuardrailTripwireTriggered, Runner, type Session, type Usage } from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.ts";
import { triageAgent } from "../03-triage/agents.ts";
import { supportScopeGuardrail } from "./guardrail.ts";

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
  const R = new Runner({ inputGuardrails: [supportScopeGuardrail] });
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
