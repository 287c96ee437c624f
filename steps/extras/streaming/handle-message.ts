import { InputGuardrailTripwireTriggered, MaxTurnsExceededError, Runner } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { SupportResult } from "../../04-guardrail/handle-message";
import { trimHistory } from "../../06-sessions/history-budget";
import type { StreamedMessage } from "./types";

export const TRACE_SENSITIVE_DATA: boolean = false;

/** Step 8's entry point, which now reports as it goes. It resolves only when the run is over. */
export async function handleSupportMessage(message: StreamedMessage): Promise<SupportResult> {
  // TODO (stage 1): start from your step 8, importing its agents and helpers, and run with stream: true.
  // TODO (stage 1): give message.onEvent the text, the handoffs and the tools' names, and nothing else.
  // TODO (stage 4): pass message.signal to the run, and put it in the context.
  throw new Error("TODO: stream a run of the desk in handleSupportMessage");
}
