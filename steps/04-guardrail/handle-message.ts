import { InputGuardrailTripwireTriggered, run, type Session, type Usage } from "@openai/agents";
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
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  // TODO (stage 1): build this message's context, and run Triage with it.
  // TODO (stage 1): return "answered", with the reply, handledBy, routing and usage.
  // TODO (stage 4): add the guardrail. When it trips, return "blocked", with a reply.
  throw new Error("TODO: run Triage in handleSupportMessage");
}
