import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { shortLine } from "../../../fixtures/text.ts";
import type { Step } from "../../course/course.ts";
import type { Answer, Utterance } from "../../protocol/jobs.ts";
import { DEFAULT_SEED, type Grader } from "../../runner/grader.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { exerciseOf } from "../conversation/choose-desk.ts";
import { scratchDatabase } from "../conversation/database.ts";
import { DeskProcess } from "../conversation/desk-process.ts";
import { newConversationId } from "../conversation/record.ts";
import { activityOf } from "../trace/activity.ts";
import { noted, type Proof, proved, refuted } from "./proof.ts";

const MAX_APPROVALS = 3;
const MAX_CALL_CHARS = 160;

/** Sends a lab's suggestions to its solution, in order and in one chat, and approves each pause. */
export async function proveSuggestions(
  grader: Grader,
  step: Step,
  module: LearnerModule,
  signal: AbortSignal,
): Promise<Proof[]> {
  const database = scratchDatabase(grader.databases);
  const desk = new DeskProcess({
    desk: exerciseOf(step, module),
    setup: { seed: DEFAULT_SEED, database: "scratch" },
    database: database.address,
    signal,
  });
  const conversationId = newConversationId();
  const { plan } = generateCustomers(DEFAULT_SEED).own;
  const say = (text: string, decides?: Utterance["decides"]): Promise<JobRun<Answer>> =>
    desk.say({ text, decides, customer: "own", plan, conversationId });
  try {
    const { value, failure } = await desk.open(conversationId);
    if (failure) return [refuted(`A chat with the solution does not start. ${failure.happened}`)];
    const proofs: Proof[] = [];
    for (const text of value?.suggestions ?? []) {
      const runs = [await say(text)];
      while (runs.length <= MAX_APPROVALS) {
        const approvalId = runs.at(-1)?.value?.reply?.approvalId;
        if (approvalId === undefined) break;
        runs.push(await say("approve", { approvalId, decision: "approve" }));
      }
      proofs.push(judge(text, runs));
    }
    return proofs;
  } finally {
    await desk.close();
    await database.close();
  }
}

/** The model can guess wrong without knowing it, so the author is also shown what it did. */
function judge(text: string, runs: JobRun<Answer>[]): Proof {
  const legs = runs.map(({ recording, value }) => ({
    calls: activityOf(recording).calls,
    status: value?.reply?.status ?? "no reply",
  }));
  const course = legs
    .flatMap(({ calls, status }) => [
      ...calls
        .flatMap(({ toolCalls }) => toolCalls)
        .map((call) => shortLine(`${call.name} ${call.arguments}`, MAX_CALL_CHARS)),
      status,
    ])
    .join(" → ");
  // A cue that does not fit its request is refused with a 400.
  const reasons = legs
    .flatMap(({ calls }) => calls)
    .flatMap(({ limit, error }) => limit ?? (error?.startsWith("HTTP 400") ? error : []));
  if (reasons.length > 0) {
    const why = [...new Set(reasons)].join("; ").replace(/\.$/, "");
    const advice = "Script its answer in the `cues` of your talk: see docs/own-labs.md#chat-cues.";
    return refuted(
      `The fake model could not follow the suggestion "${text}": ${why}.\n${course}\n${advice}`,
    );
  }
  // A suggestion may be meant to trip a guardrail, which throws.
  const failure = runs.at(-1)?.failure;
  if (failure) return noted(`The suggestion "${text}" gets no reply. ${failure.happened}`);
  return proved(`The suggestion "${text}" runs.\n${course}`);
}
