import { InputGuardrailTripwireTriggered, MaxTurnsExceededError, run } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { PingPongError } from "./agents";
import { hideBillingWork } from "./history-filter";
import { holderOf } from "./holder";
import type { SupportMessage, SupportResult } from "./types";

const BLOCKED_REPLY = "Sorry, I can only help with Acme Cloud billing and technical questions.";
const ESCALATED_REPLY = "I could not finish this myself, so a colleague will take it from here.";

/** Answers a message, starting at whichever agent answered the conversation's last one. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, db, session, signal, maxTurns } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };
  const first = await holderOf(session);

  try {
    const result = await run(first, text, {
      context,
      session,
      signal,
      maxTurns,
      callModelInputFilter: hideBillingWork,
    });
    const handledBy = result.lastAgent?.name;
    return { status: "answered", reply: result.finalOutput ?? "", handledBy };
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return { status: "blocked", reply: BLOCKED_REPLY };
    }
    if (error instanceof PingPongError || error instanceof MaxTurnsExceededError) {
      return { status: "escalated", reply: ESCALATED_REPLY };
    }
    throw error;
  }
}
