import type { InputGuardrail } from "@openai/agents";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

export type GuardrailMode = "none" | "parallel" | "blocking";

export interface Workload {
  messages: number;
  /** Input tokens of Triage's call, for one message. */
  firstCallTokens: number;
  classifierTokens: number;
  specialistTokens: number;
  /** The share of messages that a guardrail would block, from 0 to 1. */
  blockedShare: number;
}

export interface BatchCost {
  /** How many messages tripped the guardrail. */
  blocked: number;
  requests: number;
  inputTokens: number;
}

export type HistoryWindow = "whole" | "sliding" | "jumping";

export interface TurnCost {
  /** Counted from 1. */
  turn: number;
  inputTokens: number;
  /** The part of `inputTokens` that came from the prompt cache. */
  cachedTokens: number;
}

type MeasureBatch = (
  messages: string[],
  mode: "parallel" | "blocking",
  context: SupportContext,
) => Promise<BatchCost>;

export const costsLab = defineStep({
  id: "costs",
  title: "What it all costs",
  minutes: 60,
  goal: "See what is underneath",
  after: 6,
  files: {
    "estimate.ts": {
      estimateInputTokens: exported<(workload: Workload, mode: GuardrailMode) => number>(),
    },
    "measure-batch.ts": { measureBatch: exported<MeasureBatch>() },
    "measure-conversation.ts": {
      measureConversation:
        exported<(messages: string[], window: HistoryWindow) => Promise<TurnCost[]>>(),
    },
    "plot.ts": { plotCosts: exported<(costs: TurnCost[], tokensPerCell: number) => string>() },
    "scope-guardrail.ts": { scopeGuardrail: exported<InputGuardrail>() },
  },
});
