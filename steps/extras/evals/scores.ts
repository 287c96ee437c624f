import type { CaseScore, GateResult, Summary } from "./types";

export function summarise(scores: CaseScore[], k: number): Summary {
  // TODO: work out the pass rate and pass^k.
  throw new Error("TODO: work out the figures in summarise");
}

/** Whether a build may ship: `candidate` is its scores, and `baseline` those of the last good one. */
export function gate(baseline: CaseScore[], candidate: CaseScore[]): GateResult {
  // TODO: stop a real regression, and let noise through.
  throw new Error("TODO: compare the scores in gate");
}
