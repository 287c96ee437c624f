// The shapes of this lab. There is nothing to fill in here.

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
  /** How many messages the guardrail blocked. */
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
