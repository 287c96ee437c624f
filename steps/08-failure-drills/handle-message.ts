/*
 * Step 8 carries on from your desk of step 7, which `pnpm lab start 8` copies here. What is new:
 *
 * TODO: never reject. Turn each failure into an honest status and a reply in your own words.
 * TODO: obey maxTurns, have a cap of your own when none is given, and escalate at the cap.
 * TODO: keep the text of errors away from the customer and from the model.
 * TODO (stretch): obey the signal, give up on a tool that hangs, and log the real error.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: carry your desk on with `pnpm lab start 8`, then harden it");
}
