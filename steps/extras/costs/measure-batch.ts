import { InputGuardrailTripwireTriggered, run } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { triageAgent } from "../../03-triage/agents";
import { scopeGuardrail } from "./scope-guardrail";
import type { BatchCost } from "./types";

export async function measureBatch(
  messages: string[],
  mode: "parallel" | "blocking",
  context: SupportContext,
): Promise<BatchCost> {
  // TODO (stage 2): run each message once through Triage, with scopeGuardrail in this mode.
  throw new Error("TODO: count every run's usage, blocked or not, in measureBatch");
}
