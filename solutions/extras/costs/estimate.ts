import type { GuardrailMode, Workload } from "./types";

/** Each call's size, times the number of messages that get as far as that call. */
export function estimateInputTokens(workload: Workload, mode: GuardrailMode): number {
  const { messages, blockedShare, classifierTokens, firstCallTokens, specialistTokens } = workload;
  const screened = mode === "none" ? 0 : messages;
  const allowed = messages - screened * blockedShare;
  // Beside a parallel guardrail, Triage's request has left before the verdict comes.
  const triaged = mode === "blocking" ? allowed : messages;
  return Math.round(
    screened * classifierTokens + triaged * firstCallTokens + allowed * specialistTokens,
  );
}
