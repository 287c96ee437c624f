// Step 3's ten messages, through the learner's routesCorrectly.
import { ROUTING_MESSAGES, type Specialist } from "../../../fixtures/acme/messages.ts";
import { triageStep } from "../../course/steps/index.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { exerciseOf } from "../conversation/choose-desk.ts";
import { activityOf } from "../trace/activity.ts";
import { isHandoffTool } from "../trace/labels.ts";
import { doesNotRun, type Suite, type Trial } from "./suite.ts";

export async function routingSuite(module: LearnerModule): Promise<Suite> {
  return {
    desk: await exerciseOf(triageStep, module),
    cases: ROUTING_MESSAGES.map(({ text, to }) => ({ text, expected: to })),
    yardsticks: [],
    noun: "message",
    subject: "your routesCorrectly",
    traceName: "3-eval",
    // A handoff, a tool call and an answer, and one to spare.
    requestsPerRun: 4,
    run: async (process, { text, expected }) => {
      const to = expected as Specialist;
      return trialOf(await process.run("routeMessage", { text, to }), to);
    },
  };
}

function trialOf(run: JobRun<boolean>, to: string): Trial {
  const activity = activityOf(run.recording);
  if (run.recording.calls.at(-1)?.outcome === "refused" || doesNotRun(run)) {
    // A `routesCorrectly` that catches every error hides the API's refusal.
    const happened = "The API refused a request, so this run says nothing about routing.";
    return {
      activity,
      broken: { ...run, failure: run.failure ?? { happened, causes: run.warnings } },
    };
  }
  if (run.failure) return { activity, miss: run.failure.happened, threw: true };
  if (run.value) return { activity };
  const asked = activity.calls.flatMap(({ toolCalls }) => toolCalls);
  const target = asked.findLast(isHandoffTool)?.name.replace("transfer_to_", "");
  if (target === undefined) return { activity, miss: "Triage made no handoff" };
  const miss = target === to ? `went to ${to}, but routesCorrectly was false` : `went to ${target}`;
  return { activity, miss };
}
