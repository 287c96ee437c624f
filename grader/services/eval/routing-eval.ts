import { ROUTING_MESSAGES, type RoutedMessage } from "../../../fixtures/acme/messages.ts";
import { plural, shortLine } from "../../../fixtures/text.ts";
import { stepById } from "../../course/course.ts";
import { EXIT } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { describeStandIns, renderJobFailure } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { type JobRun, type JobRunner, withJobs } from "../../runner/job-runner.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { viewOf } from "../../runner/stand-ins.ts";
import { type RealModel, type RecordingFlags, realModel } from "../live/recorded.ts";
import { activityOf, joinActivities } from "../trace/activity.ts";
import { costOf, isHandoffTool } from "../trace/labels.ts";
import type { Activity } from "../trace/trace-schema.ts";
import { offerTrace } from "../trace/trace-store.ts";
import { alwaysPasses, type MessageScore, renderRates, renderScore } from "./scores.ts";

const STEP = stepById("03-triage");
/** A handoff, a tool call and an answer, and one to spare. */
const LIVE_REQUESTS_PER_RUN = 4;
const MAX_MISS_CHARS = 110;

export interface EvalOptions extends RecordingFlags {
  repeat: number;
  fault?: string[];
  module?: string;
  seed?: number;
}

interface Evaluation {
  /** Of the messages that had all their runs. */
  scores: MessageScore[];
  runs: JobRun<boolean>[];
  /** The run that showed that there is nothing to measure. */
  broken?: JobRun;
}

export async function evaluateRouting(options: EvalOptions): Promise<void> {
  const { repeat, fault: faults, seed = DEFAULT_SEED } = options;
  const module = resolveModule(options.module);
  const live = realModel(options, ROUTING_MESSAGES.length * repeat * LIVE_REQUESTS_PER_RUN);
  const view = await viewOf(STEP, module);
  live?.announce();
  const plan = `${ROUTING_MESSAGES.length} messages, ${plural(repeat, "run")} of your routesCorrectly each.`;
  console.log(`${indent(0, `${plan} ${describeStandIns(view)}`)}\n`);

  const { scores, runs, broken } = await withJobs(
    { setup: { view, seed, faults }, live, signal: interruptSignal() },
    (jobs) => evaluate(jobs, repeat, live),
  ).finally(() => progressLine.clear());

  const calls = runs.flatMap(({ recording }) => activityOf(recording).calls);
  const blocks = [
    broken && `${paint.red("✗")} The eval stopped.\n\n${renderJobFailure(broken, view, module)}`,
    live?.isSpent && live.stopMessage,
    !broken && scores.length > 0 && renderRates(scores),
    calls.length > 0 && paint.dim([costOf(calls), ...closingNotes(runs, Boolean(live))].join("\n")),
  ];
  console.log(`${scores.length > 0 ? "\n" : ""}${blocks.filter(Boolean).join("\n\n")}`);
  const passed = scores.length === ROUTING_MESSAGES.length && scores.every(alwaysPasses);
  process.exitCode = passed ? EXIT.passed : EXIT.notPassed;
}

async function evaluate(jobs: JobRunner, repeat: number, live?: RealModel): Promise<Evaluation> {
  const scores: MessageScore[] = [];
  const runs: JobRun<boolean>[] = [];
  for (const message of ROUTING_MESSAGES) {
    const misses: MessageScore["misses"] = [];
    while (misses.length < repeat) {
      progressLine.show(`Run ${runs.length + 1} of ${ROUTING_MESSAGES.length * repeat}…`);
      const run = await jobs.run("routeMessage", message);
      runs.push(run);
      if (live?.isSpent) return { scores, runs };
      if (isBroken(run)) return { scores, runs, broken: withWarningsAsFailure(run) };
      misses.push(missOf(run, message));
    }
    scores.push({ ...message, misses });
    progressLine.clear();
    console.log(renderScore({ ...message, misses }));
  }
  return { scores, runs };
}

/** A throw after the model has answered may be the model's doing. Any other failure is no misroute. */
function isBroken({ status, failure, recording: { calls } }: JobRun): boolean {
  if (calls.at(-1)?.outcome === "refused") return true;
  return failure !== undefined && (status !== "failed" || calls.length === 0);
}

/** A `routesCorrectly` that catches every error hides the API's refusal. */
function withWarningsAsFailure(run: JobRun): JobRun {
  const happened = "The API refused a request, so this run says nothing about routing.";
  return { ...run, failure: run.failure ?? { happened, causes: run.warnings } };
}

function missOf(run: JobRun<boolean>, { to }: RoutedMessage): string | undefined {
  if (run.failure) return shortLine(run.failure.happened, MAX_MISS_CHARS);
  if (run.value) return undefined;
  const asked = activityOf(run.recording).calls.flatMap(({ toolCalls }) => toolCalls);
  const target = asked.findLast(isHandoffTool)?.name.replace("transfer_to_", "");
  if (target === undefined) return "Triage made no handoff";
  return target === to ? `went to ${to}, but routesCorrectly was false` : `went to ${target}`;
}

function closingNotes(runs: JobRun<boolean>[], isLive: boolean): string[] {
  const failed = runs.filter(({ value }) => !value);
  const kept = (failed.length > 0 ? failed : runs).slice(0, 3 * ROUTING_MESSAGES.length);
  const activity: Activity = joinActivities(kept.map(({ recording }) => activityOf(recording)));
  const title = `Step 3: the ${failed.length > 0 ? "failed " : ""}runs of the latest routing eval`;
  const help = offerTrace("3-eval", { title, stepId: STEP.id, isLive, ...activity });
  const caveat = "The fake model never varies. To measure a real one: pnpm lab eval --live";
  return isLive ? [help] : [help, caveat];
}
