/*
 * Step 8 starts from your code of step 7, which `pnpm lab start 8` copies here.
 *
 * TODO (stage 2): never throw. Turn an unexpected error into "unavailable", with a fixed reply.
 * TODO (stage 3): return "escalated" when the run reaches its turn limit.
 * TODO (stage 4): obey the caller's maxTurns.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: copy your code of step 7 with `pnpm lab start 8`, then handle errors");
}
