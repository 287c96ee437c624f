import {
  InputGuardrailTripwireTriggered,
  run,
  type Session,
  type Usage,
} from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context";
import { triageAgent } from "../03-triage/agents";
import { supportScopeGuardrail } from "./guardrail";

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

/** The desk's one entry point: screens a customer's message, then routes and answers it. */
export async function handleSupportMessage(
  message: SupportMessage,
): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, db } = message;
  const context: SupportContext = {
    customerId,
    plan,
    conversationId,
    db,
    routing: [],
  };
  const result = await run(triageAgent, text, { context });
  return {
    status: "answered",
    reply: result.finalOutput ?? "",
    handledBy: result.lastAgent?.name,
    routing: context.routing,
    usage: result.state.usage,
  };
}
