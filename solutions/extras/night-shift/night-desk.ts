import { InputGuardrailTripwireTriggered, Runner } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { SupportResult } from "../../04-guardrail/handle-message";
import { TRACE_SENSITIVE_DATA } from "../../05-tracing/handle-message";
import { trimHistory } from "../../06-sessions/history-budget";
import { withoutLinks } from "../injection/link-filter";
import { frontDesk } from "./front-desk";
import { STEADY_MODEL } from "./provider";
import { retry } from "./retry";
import { steadyDb } from "./steady-db";
import { steadySession } from "./steady-session";
import { escalateToHuman, openTicket } from "./ticketing";
import type { NightMessage } from "./types";

const DEFAULT_MAX_TURNS = 8;

const BLOCKED: SupportResult = {
  status: "blocked",
  reply: "Sorry, I can only help with Acme Cloud billing and technical questions.",
};
const UNAVAILABLE: SupportResult = {
  status: "unavailable",
  reply: "Sorry, the support desk is unavailable just now. Please try again shortly.",
};

/** The night desk's one entry point. It never rejects: what it cannot do becomes a ticket. */
export async function handleNightMessage(message: NightMessage): Promise<SupportResult> {
  try {
    // The run is never repeated. Each part of it that can fail tries again by itself.
    return await answer(message);
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) return BLOCKED;
    logFailure(message, error);
    if (message.signal.aborted) return UNAVAILABLE;
    return escalate(message, "The desk could not finish this.");
  }
}

async function answer(message: NightMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, signal } = message;
  let isDbDown = false;
  const db = steadyDb(message.db, (error) => {
    logFailure(message, error);
    isDbDown = true;
  });
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };
  const runner = new Runner({
    workflowName: "Support message",
    groupId: conversationId,
    traceMetadata: { plan },
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
    modelSettings: STEADY_MODEL,
  });

  const { finalOutput, newItems, lastAgent, state } = await runner.run(frontDesk, text, {
    context,
    session: steadySession(message.session),
    sessionInputCallback: trimHistory,
    signal,
    maxTurns: message.maxTurns ?? DEFAULT_MAX_TURNS,
  });

  const wantsPerson = newItems.some(
    ({ rawItem }) => rawItem.type === "function_call" && rawItem.name === escalateToHuman.name,
  );
  if (wantsPerson) return escalate(message, `The model asked for a person: ${finalOutput}`);
  if (isDbDown) return escalate(message, "The billing database was down.");
  if (!finalOutput) throw new Error("The run ended without a reply.");
  return {
    status: "answered",
    reply: withoutLinks(finalOutput),
    handledBy: lastAgent?.name,
    routing: context.routing,
    usage: state.usage,
  };
}

async function escalate(message: NightMessage, why: string): Promise<SupportResult> {
  try {
    const id = await retry(() => openTicket(message, why));
    return { status: "escalated", reply: `A colleague will take this up. Your ticket is ${id}.` };
  } catch (error) {
    // With no ticket, "a colleague will take this up" would be a lie.
    logFailure(message, error);
    return UNAVAILABLE;
  }
}

function logFailure({ conversationId }: NightMessage, error: unknown): void {
  // The stack alone: an error's other fields can hold a customer's rows, or the whole conversation.
  const details = error instanceof Error ? error.stack : error;
  console.error("The night desk met an error.", { conversationId }, details);
}
