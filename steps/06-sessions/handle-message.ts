/*
 * Step 6 carries on from your desk of step 5, which `pnpm lab start 6` copies here. What is new:
 *
 * TODO: run each message on the session that is passed in, so that the desk remembers.
 * TODO: let trimHistory, from ./history-budget, choose which history the model is sent.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: carry your desk on with `pnpm lab start 6`, then use the session");
}
