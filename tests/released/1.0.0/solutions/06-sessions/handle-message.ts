import assert from "node:assert";
import { InputGuardrailTripwireTriggered, Runner, type Session, type Usage } from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context";
import { triageAgent } from "../03-triage/agents";
import { supportScopeGuardrail } from "../04-guardrail/guardrail";
import { TRACE_SENSITIVE_DATA } from "../05-tracing/handle-message";
import { trimHistory } from "./history-budget";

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

const BLOCKED_REPLY = "Sorry, I can only help with Acme Cloud billing and technical questions.";

// A clone, so that step 3's Triage stays as it was.
const guardedTriage = triageAgent.clone({ inputGuardrails: [supportScopeGuardrail] });

/** The desk's one entry point: screens a customer's message, then routes and answers it. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, db, session } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [] };

  // These are settings of a Runner, so each message gets its own: a shared one would mix groups.
  const runner = new Runner({
    workflowName: "Support message",
    groupId: conversationId,
    traceMetadata: { plan },
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
  });

  try {
    const { finalOutput, lastAgent, state } = await runner.run(guardedTriage, text, {
      context,
      session,
      sessionInputCallback: trimHistory,
    });
    assert(finalOutput, "The run ended without a reply.");
    assert(lastAgent, "The run ended without an agent.");
    return {
      status: "answered",
      reply: finalOutput,
      handledBy: lastAgent.name,
      routing: context.routing,
      usage: state.usage,
    };
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: BLOCKED_REPLY };
    }
    throw error;
  }
}
