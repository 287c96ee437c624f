/*
 * Step 5 starts from your code of step 4, which `pnpm lab start 5` copies here.
 *
 * TODO (stage 3): run each message on a Runner whose groupId is the conversation's id.
 * TODO (stage 3): choose TRACE_SENSITIVE_DATA, and pass it to that Runner.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export const TRACE_SENSITIVE_DATA: boolean = true;

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error(
    "TODO: copy your code of step 4 with `pnpm lab start 5`, then set up its tracing",
  );
}
