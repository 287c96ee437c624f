/*
 * Step 7 carries on from your desk of step 6, which `pnpm lab start 7` copies here. What is new:
 *
 * TODO: give Technical searchDocs, from ./search-docs, beside the tools that it has.
 * TODO: make Triage hand off to that Technical, and still record its routing.
 */
import {
  Agent,
  InputGuardrailTripwireTriggered,
  Runner,
  type Session,
  type Usage,
} from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.ts";
import {
  billingAgent,
  door,
  model,
  technicalAgent as T,
  triageAgent,
} from "../03-triage/agents.ts";
import { supportScopeGuardrail } from "../04-guardrail/guardrail.ts";
import { trimHistory } from "../06-sessions/history-budget.ts";
import { searchDocs } from "./search-docs.ts";

const tech = new Agent<SupportContext>({
  name: T.name,
  model,
  handoffDescription: T.handoffDescription,
  instructions: T.instructions,
  tools: [searchDocs, ...T.tools],
});
const front = new Agent<SupportContext>({
  name: "Triage",
  model,
  instructions: triageAgent.instructions,
  handoffs: [door(tech, "door-2"), door(billingAgent, "door-1")],
});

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
    const r = await R.run(front, m.text, {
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
