import type { Answer, JudgeReport, LabelledAnswer } from "./types";

/** Whether a model finds the answer good. */
export async function judge(answer: Answer): Promise<boolean> {
  // TODO (stage 6): ask an agent whose structured output has a boolean `pass`.
  throw new Error("TODO: ask a model in judge");
}

/** Measures the judge against answers that are labelled good or bad. */
export async function checkJudge(examples: LabelledAnswer[]): Promise<JudgeReport> {
  // TODO (stage 6): compare the judge's decisions with the labels, separately for good and bad answers.
  throw new Error("TODO: measure the judge in checkJudge");
}
