import type { GuardrailMode, Workload } from "./types";

export function estimateInputTokens(w: Workload, mode: GuardrailMode): number {
  const through = mode === "none" ? 1 : 1 - w.blockedShare;
  const classifier = mode === "none" ? 0 : w.classifierTokens;
  const triage = w.firstCallTokens * (mode === "blocking" ? through : 1);
  return w.messages * (classifier + triage + through * w.specialistTokens);
}
