import { InputGuardrailTripwireTriggered, MaxTurnsExceededError, Runner } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { SupportResult } from "../../04-guardrail/handle-message";
import { trimHistory } from "../../06-sessions/history-budget";
import { publicEvent } from "./events";
import { containDbErrors, logFailure } from "./failures";
import { frontDesk } from "./front-desk";
import type { StreamedMessage } from "./types";

export const TRACE_SENSITIVE_DATA: boolean = false;

const DEFAULT_MAX_TURNS = 8;

const REPLIES = {
  blocked: "Sorry, I can only help with Acme Cloud billing and technical questions.",
  escalated: "I could not finish this myself, so a colleague will take it from here.",
  unavailable: "Sorry, the support desk is unavailable just now. Please try again shortly.",
};

/** Step 8's entry point, which now reports as it goes. It resolves only when the run is over. */
export async function handleSupportMessage(message: StreamedMessage): Promise<SupportResult> {
  try {
    return await answer(message);
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: REPLIES.blocked };
    }
    // Customers close tabs all day, and that is no fault.
    if (!message.signal.aborted) logFailure(error, message.conversationId);
    const status = error instanceof MaxTurnsExceededError ? "escalated" : "unavailable";
    return { status, reply: REPLIES[status] };
  }
}

async function answer(message: StreamedMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, session, signal } = message;
  const db = containDbErrors(message.db, conversationId);
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };
  const runner = new Runner({
    workflowName: "Support message",
    groupId: conversationId,
    traceMetadata: { plan },
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
  });

  const stream = await runner.run(frontDesk, text, {
    stream: true,
    context,
    session,
    sessionInputCallback: trimHistory,
    signal,
    maxTurns: message.maxTurns ?? DEFAULT_MAX_TURNS,
  });
  for await (const sdkEvent of stream) {
    const event = publicEvent(sdkEvent);
    if (event) message.onEvent?.(event);
  }
  // After an abort the loop ends at once and quietly, while the run may still be writing.
  await stream.completed;
  signal.throwIfAborted();
  if (!stream.finalOutput) throw new Error("The run ended without a reply.");

  return {
    status: "answered",
    reply: stream.finalOutput,
    handledBy: stream.lastAgent?.name,
    routing: context.routing,
    usage: stream.state.usage,
  };
}
