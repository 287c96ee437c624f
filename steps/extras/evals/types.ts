// The lab's types. There is nothing to fill in here.
import type { SupportContext } from "../../02-context/context";

export interface Diagnosis {
  /** The ids of the traces whose message went to the wrong specialist. */
  misrouted: string[];
  /** The words, as the model was sent them, that drew those messages there. */
  cause: string;
}

/** One entry of cases.json. */
export interface EvalCase {
  id: string;
  text: string;
  /** The agent that should answer, or "blocked" where the guardrail should stop it. */
  expected: "Billing" | "Technical" | "blocked";
}

export interface EvalOptions {
  /** How often each case is run. */
  trials: number;
  /** Makes the context of one trial. */
  newContext(): SupportContext;
}

/** `passes + failures + errors` is the number of trials. */
export interface CaseScore {
  id: string;
  passes: number;
  failures: number;
  /** Trials that the API cut short. They say nothing about the agent. */
  errors: number;
  /** Input and output, of all of the case's trials. */
  tokens: number;
}

export interface Summary {
  /** Undefined when no trial was scored. */
  passRate: number | undefined;
  /** Undefined when no case has k scored trials. */
  passHatK: number | undefined;
}

export interface GateResult {
  passed: boolean;
  /** For the build's log. */
  reason: string;
}

export interface Answer {
  question: string;
  answer: string;
}

export interface LabelledAnswer extends Answer {
  isGood: boolean;
}

/** A rate is undefined when the judge has ruled on no answer of that kind. */
export interface JudgeReport {
  /** The share of good answers that it passed. */
  goodPassed: number | undefined;
  /** The share of bad answers that it failed. */
  badFailed: number | undefined;
  isTrusted: boolean;
}
