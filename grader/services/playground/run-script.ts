import { labelOf, type Step, shortName, stepOfPath } from "../../course/course.ts";
import { interruptSignal } from "../../interrupt.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { withJobs } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { viewOf } from "../../runner/stand-ins.ts";
import { troubleOf } from "../conversation/trouble.ts";
import type { RealModel } from "../live/real-model.ts";
import { activityOf } from "../trace/activity.ts";
import { trySaveTrace } from "../trace/trace-store.ts";
import type { ScriptRun } from "./state.ts";
import { SCRIPT } from "./steps.ts";

/** Runs step 1's script, as `lab run` does. */
export async function runScript(module: LearnerModule, live?: RealModel): Promise<ScriptRun> {
  const step = stepOfPath(SCRIPT) as Step;
  const view = await viewOf(step, module);
  const options = { setup: { view, seed: DEFAULT_SEED }, live, signal: interruptSignal() };
  const run = await withJobs(options, (jobs) => jobs.run("runScript", SCRIPT));
  const title = `${labelOf(step)}: the latest run of hello-agent.ts`;
  const trace = { title, stepId: step.id, isLive: Boolean(live), ...activityOf(run.recording) };
  // A script may end with process.exit(0).
  const ended = run.exitCode === 0 ? { ...run, failure: undefined } : run;
  return {
    ...troubleOf(ended, view, module),
    trace: trySaveTrace(`${shortName(step)}-run`, trace),
  };
}
