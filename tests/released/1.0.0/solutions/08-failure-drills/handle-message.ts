import assert from "node:assert";
import {
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  Runner,
  type Session,
  type Usage,
} from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context";
import { TRACE_SENSITIVE_DATA } from "../05-tracing/handle-message";
import { trimHistory } from "../06-sessions/history-budget";
import { containDbErrors } from "./contain-db-errors";
import { frontDesk } from "./front-desk";
import { logFailure } from "./log-failure";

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

/** A handoff, a few tool calls and an answer. A run that needs more is going round in circles. */
const DEFAULT_MAX_TURNS = 8;

// Fixed words, so that nothing from an error can reach a customer.
const REPLIES = {
  blocked: "Sorry, I can only help with Acme Cloud billing and technical questions.",
  escalated: "I could not finish this myself, so a colleague will take it from here.",
  unavailable: "Sorry, the support desk is unavailable just now. Please try again shortly.",
};

/** The desk's one entry point. It never rejects: every failure becomes a status and a reply. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  try {
    return await answer(message);
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: REPLIES.blocked };
    }
    logFailure(message.conversationId, error);
    // A model that goes round in circles needs a person. Anything else may work on the next try.
    const status = error instanceof MaxTurnsExceededError ? "escalated" : "unavailable";
    return { status, reply: REPLIES[status] };
  }
}

async function answer(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, session, signal } = message;
  const db = containDbErrors(message.db, conversationId);
  // The classifier's run is a separate one, and finds the signal in the context.
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };

  // These are settings of a Runner, so each message gets its own: a shared one would mix groups.
  const runner = new Runner({
    workflowName: "Support message",
    groupId: conversationId,
    traceMetadata: { plan },
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
  });

  const { finalOutput, lastAgent, state } = await runner.run(frontDesk, text, {
    context,
    session,
    sessionInputCallback: trimHistory,
    signal,
    maxTurns: message.maxTurns ?? DEFAULT_MAX_TURNS,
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
}
