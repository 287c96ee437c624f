import type { GuardrailMode, Workload } from "./types";

export function estimateInputTokens(workload: Workload, mode: GuardrailMode): number {
  // TODO (stage 1): for each of the three calls, work out how many messages cause it in this mode.
  throw new Error("TODO: add up the input tokens in estimateInputTokens");
}
