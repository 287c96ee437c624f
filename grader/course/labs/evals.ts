import type {
  Answer,
  CaseScore,
  Diagnosis,
  EvalCase,
  EvalOptions,
  GateResult,
  JudgeReport,
  LabelledAnswer,
  Summary,
} from "../../../solutions/extras/evals/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";
import type { SupportAgent } from "../contract/desk.ts";

export type * from "../../../solutions/extras/evals/types.ts";

export const evalsLab = defineStep({
  id: "evals",
  title: "Evals",
  minutes: 190,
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
