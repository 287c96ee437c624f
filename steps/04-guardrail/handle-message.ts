import type { Session, Usage } from "@openai/agents";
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
  // TODO: build this message's context, and run Triage behind the guardrail.
  // TODO: return "answered", with the reply, handledBy, routing and usage.
  // TODO: when the guardrail trips, return "blocked", with a reply for the customer.
  throw new Error("TODO: run Triage behind the guardrail in handleSupportMessage");
}
