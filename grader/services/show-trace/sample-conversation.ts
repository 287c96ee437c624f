// The conversation that bare `lab trace` holds, and from which step 5's findings are read.
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { billingConversation } from "../../../fixtures/acme/messages.ts";
import { SeededRandom } from "../../../fixtures/openai/seeded-random.ts";
import { CORE_STEPS, labelOf, type Step, stepById, stepOfPath } from "../../course/course.ts";
import { describeStandIns } from "../../report/job.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { type DeskChoice, deskOf, latestStarted } from "../conversation/choose-desk.ts";
import { DeskProcess } from "../conversation/desk-process.ts";
import { activityOf, joinActivities } from "../trace/activity.ts";
import type { Activity } from "../trace/trace-schema.ts";

const TRACING = stepById("05-tracing");

interface SampleRequest {
  module: LearnerModule;
  seed: number;
  signal: AbortSignal;
}

export interface Sample {
  desk: DeskChoice;
  activity: Activity;
  /** The last of them may have failed. */
  runs: JobRun[];
}

/** Uses step 5's desk. While that is still a stub it uses step 4's, and then the reference's. */
export async function holdSampleConversation(
  request: SampleRequest,
  last = TRACING,
): Promise<Sample> {
  const desk = await deskOf(await latestStarted(request.module, last), request.module);
  const sample = await converse(desk, request);
  const { status, failure } = sample.runs.at(-1) ?? {};
  const isStub = status === "todo" && stepOfPath(failure?.at?.file ?? "") === desk.step;
  if (!isStub) return sample;
  return holdSampleConversation(request, CORE_STEPS[CORE_STEPS.indexOf(desk.step) - 1] as Step);
}

/** Whose code ran, where that is not simply the learner's step 5. */
export function noteOnSample({ desk: { step, view } }: Sample): string {
  const name = labelOf(step).toLowerCase();
  const fallback =
    step === TRACING ? "" : `Step 5's desk is not written yet, so ${name}'s answers.`;
  return `${fallback} ${describeStandIns(view)}`.trim();
}

async function converse(desk: DeskChoice, { seed, signal }: SampleRequest): Promise<Sample> {
  const { plan, invoices } = generateCustomers(seed).own;
  const conversationId = `conv_${new SeededRandom(seed, "sample").hex(8)}`;
  const process = new DeskProcess({ desk, setup: { seed }, signal });
  const runs: JobRun[] = [];
  const parts: Activity[] = [];
  try {
    for (const text of billingConversation(invoices[0]?.id ?? "")) {
      const run = await process.say({ text, customer: "own", plan, conversationId });
      runs.push(run);
      parts.push(activityOf(run.recording, run.value?.reply, text));
      if (run.failure) break;
    }
  } finally {
    await process.close();
  }
  return { desk, runs, activity: joinActivities(parts) };
}
