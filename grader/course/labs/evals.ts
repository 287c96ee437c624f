import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type { SupportAgent } from "../desk.ts";
import { defineStep, exported } from "../step.ts";

export interface Diagnosis {
  misrouted: string[];
  cause: string;
}

export interface EvalCase {
  id: string;
  text: string;
  expected: "Billing" | "Technical" | "blocked";
}

export interface EvalOptions {
  trials: number;
  newContext(): SupportContext;
}

export interface CaseScore {
  id: string;
  passes: number;
  failures: number;
  errors: number;
  tokens: number;
}

export interface Summary {
  passRate: number | undefined;
  passHatK: number | undefined;
}

export interface GateResult {
  passed: boolean;
  reason: string;
}

export interface Answer {
  question: string;
  answer: string;
}

export interface LabelledAnswer extends Answer {
  isGood: boolean;
}

export interface JudgeReport {
  goodPassed: number | undefined;
  badFailed: number | undefined;
  isTrusted: boolean;
}

export const evalsLab = defineStep({
  id: "evals",
  title: "Evals",
  minutes: 100,
  goal: "Know that it works",
  after: 4,
  files: {
    "diagnosis.ts": { diagnosis: exported<Diagnosis>() },
    "harness.ts": {
      runEval:
        exported<
          (agent: SupportAgent, cases: EvalCase[], options: EvalOptions) => Promise<CaseScore[]>
        >(),
    },
    "scores.ts": {
      summarise: exported<(scores: CaseScore[], k: number) => Summary>(),
      gate: exported<(baseline: CaseScore[], candidate: CaseScore[]) => GateResult>(),
    },
    "judge.ts": {
      judge: exported<(answer: Answer) => Promise<boolean>>(),
      checkJudge: exported<(examples: LabelledAnswer[]) => Promise<JudgeReport>>(),
    },
  },
});
