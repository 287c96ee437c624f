import type { SupportResult } from "../../04-guardrail/handle-message";
import { handleSupportMessage } from "../../08-failure-drills/handle-message";
import type { NightMessage } from "./types";

/** The night desk's one entry point. README.md has the brief. */
export async function handleNightMessage(message: NightMessage): Promise<SupportResult> {
  // To see where you stand, begin with: return handleSupportMessage(message);
  // TODO (stage 1): escalate with a ticket.
  // TODO (stage 2): outlast short failures.
  // TODO (stage 3): stop the attackers.
  throw new Error("TODO: take the night shift in handleNightMessage");
}
