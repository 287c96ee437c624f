import { InputGuardrailTripwireTriggered, Runner } from "@openai/agents";
import type { SupportContext } from "../02-context/context";
import { triageAgent } from "../03-triage/agents";
import { supportScopeGuardrail } from "../04-guardrail/guardrail";
import type {
  SupportMessage,
  SupportResult,
} from "../04-guardrail/handle-message";
import { trimHistory } from "./history-budget";

export const TRACE_SENSITIVE_DATA: boolean = false;

const guardedTriage = triageAgent.clone({
  inputGuardrails: [supportScopeGuardrail],
});

/** The desk's one entry point: screens a customer's message, then routes and answers it. */
export async function handleSupportMessage(
  message: SupportMessage,
): Promise<SupportResult> {
  const { customerId, plan, conversationId, text, db, session } = message;
  const context: SupportContext = {
    customerId,
    plan,
    conversationId,
    db,
    routing: [],
  };
  const runner = new Runner({
    groupId: conversationId,
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
  });
  try {
    const result = await runner.run(guardedTriage, text, {
      context,
      session,
      sessionInputCallback: trimHistory,
    });
    return {
      status: "answered",
      reply: result.finalOutput ?? "",
      handledBy: result.lastAgent?.name,
      routing: context.routing,
      usage: result.state.usage,
    };
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return {
        status: "blocked",
        reply: "Sorry, I can only help with Acme Cloud.",
      };
    }
    throw error;
  }
}
