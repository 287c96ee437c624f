import { run } from "@openai/agents";
import type { SupportContext } from "../02-context/context";
import { triageAgent } from "./agents";

/** Runs Triage once, and says whether it chose the expected specialist and gave a reason. */
export async function routesCorrectly(
  text: string,
  expected: "Billing" | "Technical",
  context: SupportContext,
): Promise<boolean> {
  // TODO (stage 5): run Triage on the text, then check where the run ended and what was recorded.
  throw new Error("TODO: run Triage and check its route in routesCorrectly");
}
