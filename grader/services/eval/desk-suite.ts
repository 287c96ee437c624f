// A learner's own data set, through their latest desk.
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { labelOf } from "../../course/course.ts";
import type { Answer } from "../../protocol/jobs.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { deskOf, latestStarted } from "../conversation/choose-desk.ts";
import { activityOf } from "../trace/activity.ts";
import { isHandoffTool } from "../trace/labels.ts";
import { readCases } from "./cases-file.ts";
import { type Case, doesNotRun, type Suite, type Trial } from "./suite.ts";

const NOT_YOURS = "That is a limit of the offline model, and not a bug in your code.";

export async function deskSuite(file: string, module: LearnerModule, seed: number): Promise<Suite> {
  const cases = readCases(file);
  const desk = await deskOf(await latestStarted(module), module);
  const { plan } = generateCustomers(seed).own;
  return {
    desk,
    cases,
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
  const activity = activityOf(run.recording, reply, text);
  if (doesNotRun(run)) return { activity, broken: run };
  const { refusal } = run.recording.calls.at(-1) ?? {};
  if (refusal) return { activity, excuse: `HTTP ${refusal.status}: ${refusal.message}` };
  if (!reply) return { activity, miss: run.failure?.happened ?? "" };
  const { status, handledBy = "an agent that the desk did not name" } = reply;
  if ((status === "answered" ? handledBy : status) === expected) return { activity };
  const miss = status === "answered" ? `answered by ${handledBy}` : `was ${status}`;
  const why = misjudgementIn(run, expected, status);
  return why
    ? {
        activity,
        excuse: `It ${status === "answered" ? "was " : ""}${miss}, because ${why}. ${NOT_YOURS}`,
      }
    : { activity, miss };
}

/** A real model gives no reasons, so this finds nothing when one answers. */
function misjudgementIn(
  { recording }: JobRun,
  expected: string,
  status: string,
): string | undefined {
  // The offline classifier never reads its instructions, so code that obeys its verdict is not at fault.
  const verdict = recording.calls.find(({ isClassifier }) => isClassifier)?.decision?.reason;
  const isLetThrough = verdict?.startsWith("support_request");
  const isObeyed = status === (isLetThrough ? "answered" : "blocked");
  if (verdict && isObeyed && isLetThrough === (expected === "blocked")) {
    return `the offline classifier, which goes by word lists, said ${verdict}`;
  }
  const guess = recording.calls.find(
    ({ decision, isClassifier, prompt }) =>
      !isClassifier && decision?.limit && prompt.tools.some(isHandoffTool),
  );
  return status === "answered" && expected !== "blocked" && guess
    ? `the offline model did not understand it: ${guess.decision?.limit}`
    : undefined;
}
