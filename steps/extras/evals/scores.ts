import type { CaseScore, GateResult, Summary } from "./types";

export function summarise(scores: CaseScore[], k: number): Summary {
  // TODO (stage 4): work out the pass rate and pass^k.
  throw new Error("TODO: work out the figures in summarise");
}

/** Whether a build may ship: `candidate` is its scores, and `baseline` those of the last good one. */
export function gate(baseline: CaseScore[], candidate: CaseScore[]): GateResult {
  // TODO (stage 5): fail a build that is really worse, and pass one that differs by chance.
  throw new Error("TODO: compare the scores in gate");
}
