import { InputGuardrailTripwireTriggered, RunContext, run } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { triageAgent } from "../../03-triage/agents";
import { scopeGuardrail } from "./scope-guardrail";
import type { BatchCost } from "./types";

export async function measureBatch(
  messages: string[],
  mode: "parallel" | "blocking",
  context: SupportContext,
): Promise<BatchCost> {
  const agent = triageAgent.clone({
    inputGuardrails: [{ ...scopeGuardrail, runInParallel: mode === "parallel" }],
  });
  const shared = new RunContext(context);
  let blocked = 0;
  for (const message of messages) {
    try {
      await run(agent, message, { context: shared });
    } catch (error) {
      if (!(error instanceof InputGuardrailTripwireTriggered)) throw error;
      blocked++;
    }
  }
  return { blocked, requests: shared.usage.requests, inputTokens: shared.usage.inputTokens };
}
