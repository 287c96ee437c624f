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
  const guardrail = { ...scopeGuardrail, runInParallel: mode === "parallel" };
  const desk = triageAgent.clone({ inputGuardrails: [guardrail] });
  const cost: BatchCost = { blocked: 0, requests: 0, inputTokens: 0 };

  for (const text of messages) {
    // A tripped run gives no result, but a context of our own still has its usage.
    const runContext = new RunContext(context);
    try {
      await run(desk, text, { context: runContext });
    } catch (error) {
      if (!(error instanceof InputGuardrailTripwireTriggered)) throw error;
      cost.blocked += 1;
    }
    cost.requests += runContext.usage.requests;
    cost.inputTokens += runContext.usage.inputTokens;
  }
  return cost;
}
