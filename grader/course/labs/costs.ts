import type { InputGuardrail } from "@openai/agents";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type {
  BatchCost,
  GuardrailMode,
  HistoryWindow,
  TurnCost,
  Workload,
} from "../../../solutions/extras/costs/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/costs/types.ts";

type MeasureBatch = (
  messages: string[],
  mode: "parallel" | "blocking",
  context: SupportContext,
) => Promise<BatchCost>;

export const costsLab = defineStep({
  id: "costs",
  title: "What it all costs",
  minutes: 110,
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
