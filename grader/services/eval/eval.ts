// `lab eval`: runs each case of a suite several times, and scores it.
import { plural } from "../../../fixtures/text.ts";
import { EXIT } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { describeStandIns, renderJobFailure } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { DeskProcess } from "../conversation/desk-process.ts";
import type { RecordingFlags } from "../live/flags.ts";
import { realModel } from "../live/real-model.ts";
import { joinActivities } from "../trace/activity.ts";
import { costOf } from "../trace/labels.ts";
import { offerTrace } from "../trace/trace-store.ts";
import { deskSuite } from "./desk-suite.ts";
import { routingSuite } from "./routing-suite.ts";
import { alwaysPasses, isCounted, renderRates, renderScore, type Score } from "./scores.ts";
import type { Suite, Trial } from "./suite.ts";

const MAX_TRACES = 30;

export interface EvalOptions extends RecordingFlags {
  cases?: string;
  repeat: number;
  fault?: string[];
  module?: string;
  seed?: number;
}

export async function evaluate(options: EvalOptions): Promise<void> {
  const { cases: file, repeat, fault: faults, seed = DEFAULT_SEED } = options;
  const module = resolveModule(options.module);
  const suite = await (file === undefined ? routingSuite(module) : deskSuite(file, module, seed));
  const { desk, cases, noun } = suite;
  const model = await realModel(options, cases.length * repeat * suite.requestsPerRun);
  model?.announce();
  const plan = `${plural(cases.length, noun)}, ${plural(repeat, "run")} of ${suite.subject} each.`;
  console.log(`${indent(0, `${plan} ${describeStandIns(desk.view)}`)}\n`);

  const trials: Trial[] = [];
  const scores: Score[] = [];
  const deskProcess = new DeskProcess({
    desk,
    setup: { seed, faults },
    model,
    signal: interruptSignal(),
  });
  /** Gives the run that showed that there is nothing to measure, if one did. */
  async function measure(): Promise<JobRun | undefined> {
    for (const evalCase of cases) {
      for (let done = 0; done < repeat; done++) {
        progressLine.show(`Run ${trials.length + 1} of ${cases.length * repeat}…`);
        const trial = await suite.run(deskProcess, evalCase, trials.length + 1);
        if (model?.isSpent) return undefined;
        trials.push(trial);
        if (trial.broken) return trial.broken;
      }
      const score = { evalCase, trials: trials.slice(-repeat) };
      scores.push(score);
      progressLine.clear();
      console.log(renderScore(score));
    }
    return undefined;
  }
  const broken = await measure().finally(() => {
    progressLine.clear();
    return deskProcess.close();
  });

  const blocks = [
    broken &&
      `${paint.red("✗")} The eval stopped.\n\n${renderJobFailure(broken, desk.view, module)}`,
    model?.isSpent && model.stopMessage,
    !broken && scores.length > 0 && renderRates(scores, noun),
    trials.some(({ activity }) => activity.calls.length > 0) &&
      paint.dim(closingNotes(suite, trials, Boolean(model))),
  ];
  console.log(`${scores.length > 0 ? "\n" : ""}${blocks.filter(Boolean).join("\n\n")}`);
  const passed = scores.length === cases.length && scores.every(alwaysPasses);
  process.exitCode = passed ? EXIT.passed : EXIT.notPassed;
}

function closingNotes(
  { traceName, desk, subject }: Suite,
  trials: Trial[],
  isLive: boolean,
): string {
  const failed = trials.filter((trial) => trial.miss ?? trial.broken ?? !isCounted(trial));
  const kept = (failed.length > 0 ? failed : trials).slice(0, MAX_TRACES);
  const title = `The ${failed.length > 0 ? "failed " : ""}runs of the latest eval of ${subject}`;
  const activity = joinActivities(kept.map((trial) => trial.activity));
  return [
    costOf(trials.flatMap((trial) => trial.activity.calls)),
    offerTrace(traceName, { title, stepId: desk.step.id, isLive, ...activity }),
    ...(isLive
      ? []
      : ["The fake model follows word lists. To measure your prompts, add --local or --live."]),
  ].join("\n");
}
