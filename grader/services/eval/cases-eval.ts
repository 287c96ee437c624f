// `lab eval --cases`: a learner's own data set, through their latest desk.
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { plural, shortLine } from "../../../fixtures/text.ts";
import { labelOf } from "../../course/course.ts";
import { EXIT } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import type { DeskReply } from "../../protocol/jobs.ts";
import { describeStandIns, renderJobFailure } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { type JobRun, type JobRunner, withJobs } from "../../runner/job-runner.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { deskOf, isFrom, latestStarted } from "../chat/choose-desk.ts";
import { realModel } from "../live/recorded.ts";
import { activityOf, joinActivities } from "../trace/activity.ts";
import { costOf, count } from "../trace/labels.ts";
import type { Activity } from "../trace/trace-schema.ts";
import { offerTrace } from "../trace/trace-store.ts";
import { totalsOf } from "../trace/turns.ts";
import { type EvalCase, readCases } from "./cases-file.ts";
import type { EvalOptions } from "./routing-eval.ts";
import { alwaysPasses, type MessageScore, renderRates, renderScore } from "./scores.ts";

/** The classifier, a handoff, a tool call, the researcher and an answer, and one to spare. */
const LIVE_REQUESTS_PER_RUN = 6;
const MAX_TRACES = 30;
const MAX_MISS_CHARS = 110;

interface Trial {
  activity: Activity;
  /** What went wrong, or undefined for a pass. */
  miss?: string;
  /** The API's words, if it cut the trial short. */
  error?: string;
}

export async function evaluateCases(file: string, options: EvalOptions): Promise<void> {
  const { repeat, fault: faults, seed = DEFAULT_SEED } = options;
  const cases = readCases(file);
  const module = resolveModule(options.module);
  const live = realModel(options, cases.length * repeat * LIVE_REQUESTS_PER_RUN);
  const { step, view } = await deskOf(await latestStarted(module), module);
  const signal = interruptSignal();
  live?.announce();
  if (isFrom(step, "07-docs-search")) await live?.provideDocs(signal);
  const plan = `${plural(cases.length, "case")}, ${plural(repeat, "run")} of ${labelOf(step).toLowerCase()}'s desk each.`;
  console.log(`${indent(0, `${plan} ${describeStandIns(view)}`)}\n`);

  const { plan: customerPlan } = generateCustomers(seed).own;
  const trials: Trial[] = [];
  const scores: MessageScore[] = [];
  const measure = async (jobs: JobRunner): Promise<JobRun | undefined> => {
    for (const evalCase of cases) {
      for (let done = 0; done < repeat; done++) {
        progressLine.show(`Run ${trials.length + 1} of ${cases.length * repeat}…`);
        const run = await jobs.run("sendMessage", {
          stepId: step.id,
          text: evalCase.text,
          customer: "own",
          plan: customerPlan,
          conversationId: `conv_eval_${trials.length + 1}`,
          abortAfterMs: jobs.limitMs,
        });
        if (live?.isSpent) return undefined;
        // A throw after a model call may be the model's doing. Any other shows that the desk does not run.
        if (run.failure && (run.status !== "failed" || run.recording.calls.length === 0))
          return run;
        trials.push(trialOf(run, evalCase));
      }
      const score = scoreOf(evalCase, trials.slice(-repeat));
      scores.push(score);
      progressLine.clear();
      console.log(renderScore(score));
    }
    return undefined;
  };
  const broken = await withJobs({ setup: { view, seed, faults }, live, signal }, measure).finally(
    () => progressLine.clear(),
  );

  const measured = scores.filter(({ misses }) => misses.length > 0);
  const blocks = [
    broken && `${paint.red("✗")} The eval stopped.\n\n${renderJobFailure(broken, view, module)}`,
    live?.isSpent && live.stopMessage,
    !broken && measured.length > 0 && renderRates(measured, "case"),
    trials.length > 0 && paint.dim(closingNotes(trials, step.id, Boolean(live))),
  ];
  console.log(`${scores.length > 0 ? "\n" : ""}${blocks.filter(Boolean).join("\n\n")}`);
  const passed = measured.length === cases.length && measured.every(alwaysPasses);
  process.exitCode = passed ? EXIT.passed : EXIT.notPassed;
}

function trialOf(run: JobRun<DeskReply>, { text, expected }: EvalCase): Trial {
  const activity = activityOf(run.recording, run.value, text);
  const { refusal } = run.recording.calls.at(-1) ?? {};
  if (refusal)
    return {
      activity,
      error: shortLine(`HTTP ${refusal.status}: ${refusal.message}`, MAX_MISS_CHARS),
    };
  if (!run.value) return { activity, miss: shortLine(run.failure?.happened ?? "", MAX_MISS_CHARS) };
  const { status, handledBy = "an agent that the desk did not name" } = run.value;
  if ((status === "answered" ? handledBy : status) === expected) return { activity };
  return { activity, miss: status === "answered" ? `answered by ${handledBy}` : `was ${status}` };
}

function scoreOf({ id, text, expected }: EvalCase, trials: Trial[]): MessageScore {
  const { inputTokens, outputTokens } = totalsOf(trials.flatMap(({ activity }) => activity.calls));
  const errors = trials.flatMap(({ error }) => error ?? []);
  const notes = [
    `${id} · ${count(Math.round((inputTokens + outputTokens) / trials.length))} tokens a run`,
  ];
  if (errors.length > 0) notes.push(`${plural(errors.length, "run")} not counted. ${errors[0]}`);
  const misses = trials.filter(({ error }) => !error).map(({ miss }) => miss);
  return { text: shortLine(text, MAX_MISS_CHARS), to: expected, misses, notes };
}

function closingNotes(trials: Trial[], stepId: string, isLive: boolean): string {
  const failed = trials.filter(({ miss, error }) => miss ?? error);
  const kept = (failed.length > 0 ? failed : trials).slice(0, MAX_TRACES);
  const title = `The ${failed.length > 0 ? "failed " : ""}runs of the latest eval of your cases`;
  const activity = joinActivities(kept.map((trial) => trial.activity));
  return [
    costOf(trials.flatMap((trial) => trial.activity.calls)),
    offerTrace("cases-eval", { title, stepId, isLive, ...activity }),
    ...(isLive ? [] : ["The fake model follows word lists. To measure your prompts, add --live."]),
  ].join("\n");
}
