/*
 * Step 6 starts from your code of step 5, which `pnpm lab start 6` copies here.
 *
 * TODO (stage 1): pass the session to the run, so that the desk remembers.
 * TODO (stage 8): let trimHistory, from ./history-budget, choose what the model is sent.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: copy your code of step 5 with `pnpm lab start 6`, then use the session");
}
