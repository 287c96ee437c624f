// A learner's own data set, through their latest desk.
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { labelOf } from "../../course/course.ts";
import type { Answer } from "../../protocol/jobs.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { deskOf, latestStarted } from "../conversation/choose-desk.ts";
import { isHandoffTool } from "../trace/labels.ts";
import { type Case, readCases, routeSchema } from "./cases-file.ts";
import { type Suite, type Trial, trialOfAnswer } from "./suite.ts";

const NOT_YOURS = "That is a limit of the fake model, and not a bug in your code.";

export async function deskSuite(file: string, module: LearnerModule, seed: number): Promise<Suite> {
  const cases = readCases(file, routeSchema);
  const desk = await deskOf(await latestStarted(module), module);
  const { plan } = generateCustomers(seed).own;
  return {
    desk,
    cases,
    yardsticks: [file],
    noun: "case",
    subject: `${labelOf(desk.step).toLowerCase()}'s desk`,
    traceName: "cases-eval",
    // The classifier, a handoff, a tool call, the researcher and an answer, and one to spare.
    requestsPerRun: 6,
    async run(process, evalCase, number): Promise<Trial> {
      const { text } = evalCase;
      const conversationId = `conv_eval_${number}`;
      return trialOf(await process.say({ text, customer: "own", plan, conversationId }), evalCase);
    },
  };
}

function trialOf(run: JobRun<Answer>, { text, expected }: Case): Trial {
  const reply = run.value?.reply;
  const trial = trialOfAnswer(run, text);
  if (!reply || trial.reply === undefined) return trial;
  const { status, handledBy = "an agent that the desk did not name" } = reply;
  if ((status === "answered" ? handledBy : status) === expected) return trial;
  const miss = status === "answered" ? `answered by ${handledBy}` : `was ${status}`;
  const why = misjudgementIn(run, expected, status);
  return why
    ? {
        ...trial,
        excuse: `It ${status === "answered" ? "was " : ""}${miss}, because ${why}. ${NOT_YOURS}`,
      }
    : { ...trial, miss };
}

/** A real model gives no reasons, so this finds nothing when one answers. */
function misjudgementIn(
  { recording }: JobRun,
  expected: Case["expected"],
  status: string,
): string | undefined {
  // The fake classifier never reads its instructions, so code that obeys its verdict is not at fault.
  const verdict = recording.calls.find(({ isClassifier }) => isClassifier)?.decision?.reason;
  const isLetThrough = verdict?.startsWith("support_request");
  const isObeyed = status === (isLetThrough ? "answered" : "blocked");
  if (verdict && isObeyed && isLetThrough === (expected === "blocked")) {
    return `the fake classifier, which goes by word lists, said ${verdict}`;
  }
  const guess = recording.calls.find(
    ({ decision, isClassifier, prompt }) =>
      !isClassifier && decision?.limit && prompt.tools.some(isHandoffTool),
  );
  return status === "answered" && expected !== "blocked" && guess
    ? `the fake model did not understand it: ${guess.decision?.limit}`
    : undefined;
}
