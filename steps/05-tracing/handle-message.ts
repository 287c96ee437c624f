/*
 * Step 5 carries on from your desk of step 4, which `pnpm lab start 5` copies here. What is new:
 *
 * TODO: give each message one trace, whose groupId is the conversation's id.
 * TODO: export a boolean, TRACE_SENSITIVE_DATA, with your choice, and make the traces obey it.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export const TRACE_SENSITIVE_DATA: boolean = true;

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: carry your desk on with `pnpm lab start 5`, then set up its tracing");
}
