import type { Answer, JudgeReport, LabelledAnswer } from "./types";

/** Whether a model finds the answer good. */
export async function judge(answer: Answer): Promise<boolean> {
  // TODO: ask an agent whose structured output has a boolean `pass`.
  throw new Error("TODO: ask a model in judge");
}

/** Measures the judge against answers whose worth is known. */
export async function checkJudge(examples: LabelledAnswer[]): Promise<JudgeReport> {
  // TODO: compare the judge's rulings with the labels, for good and bad answers apart.
  throw new Error("TODO: measure the judge in checkJudge");
}
