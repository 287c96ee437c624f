// A lab's own cases, through its agent, judged by the learner's scorers.
import { join } from "node:path";
import { currentCourse, folderOf, labelOf, type Step } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { exerciseOf } from "../conversation/choose-desk.ts";
import type { DeskProcess } from "../conversation/desk-process.ts";
import { actionSchema, type Case, readCases } from "./cases-file.ts";
import { type Suite, type Trial, trialOfAnswer } from "./suite.ts";
import { toolUsesOf } from "./transcript.ts";

export async function scoredSuite(
  step: Step,
  file: string | undefined,
  module: LearnerModule,
): Promise<Suite> {
  if (!step.scoring) {
    const labs = currentCourse().steps.flatMap(({ id, scoring }) => (scoring ? id : []));
    throw new UsageError(
      `${labelOf(step)} has no scorers, and --step takes a lab that has: ${labs.join(", ")}.\nTo measure your latest desk, use --cases FILE without --step.`,
    );
  }
  const inLab = (name: string): string => join(module.root, folderOf(step), name);
  const labCases = inLab(step.scoring.cases);
  return {
    desk: await exerciseOf(step, module),
    cases: readCases(file ?? labCases, actionSchema),
    yardsticks: [file ?? labCases, labCases, inLab(step.scoring.scorers)],
    noun: "case",
    subject: `the ${step.id} lab's desk`,
    traceName: `${step.id}-eval`,
    // A lookup, an action and an answer, and one to spare.
    requestsPerRun: 4,
    async run(process, { text }, number): Promise<Trial> {
      const conversationId = `conv_eval_${number}`;
      const run = await process.say({ text, customer: "own", plan: "pro", conversationId });
      return trialOfAnswer(run, text);
    },
  };
}

/** Saved runs go through this too, so that two versions are always judged by the same scorers. */
export async function applyScorers(
  process: DeskProcess,
  { text, expected }: Case,
  trial: Trial,
): Promise<Trial> {
  const { step } = await process.desk();
  if (!step.scoring || trial.reply === undefined) return trial;
  const transcript = { message: text, calls: toolUsesOf(trial.activity), reply: trial.reply };
  const run = await process.run("runTask", {
    name: `${step.id}/score`,
    input: { transcript, expected },
  });
  if (run.failure) return { ...trial, broken: run };
  return { ...trial, miss: typeof run.value === "string" ? run.value : undefined };
}
