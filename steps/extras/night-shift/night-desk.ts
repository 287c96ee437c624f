import type { SupportResult } from "../../04-guardrail/handle-message";
import { handleSupportMessage } from "../../08-failure-drills/handle-message";
import type { NightMessage } from "./types";

/** The night desk's one entry point. README.md has the brief. */
export async function handleNightMessage(message: NightMessage): Promise<SupportResult> {
  // To see where you stand, begin with: return handleSupportMessage(message);
  throw new Error("TODO: take the night shift in handleNightMessage");
}
