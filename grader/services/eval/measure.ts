// The one eval loop: each case several times, with the runs that are already saved left out.

import { progressLine } from "../../report/progress-line.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { DeskProcess } from "../conversation/desk-process.ts";
import type { RealModel } from "../live/real-model.ts";
import type { Case } from "./cases-file.ts";
import { codeVersionOf } from "./code-version.ts";
import type { SavedEval } from "./saved-eval.ts";
import { applyScorers } from "./scored-suite.ts";
import { isCounted, type Score, type Suite, type Trial } from "./suite.ts";

const CODE_CHANGED =
  "The eval stopped, because your code changed while it ran, and the rest would have measured another version. To resume it, undo the change first.";

export interface Plan {
  suite: Suite;
  cases: Case[];
  repeat: number;
  process: DeskProcess;
  model?: RealModel;
  saved?: SavedEval;
  onScore(score: Score): void;
}

export interface Measurement {
  /** If it stopped early, the last case may have too few runs, or none. */
  scores: Score[];
  /** The run that showed that there is nothing to measure. */
  broken?: JobRun;
  /** Any other reason why it stopped early. */
  stopped?: string;
}

export async function measure(plan: Plan): Promise<Measurement> {
  const { suite, cases, repeat, process, model, saved, onScore } = plan;
  const scores: Score[] = [];
  let number = 0;
  let willReload = false;
  for (const evalCase of cases) {
    const score: Score = { evalCase, trials: [] };
    scores.push(score);
    for (let index = 0; index < repeat; index++) {
      progressLine.show(`Run ${++number} of ${cases.length * repeat}…`);
      let trial = saved?.trial(evalCase, index);
      if (!trial) {
        if (saved && willReload && codeVersionOf(suite) !== saved.header.code) {
          return { scores, stopped: CODE_CHANGED };
        }
        trial = await suite.run(process, evalCase, number);
        if (model?.isSpent) return { scores, stopped: model.stopMessage };
        willReload = Boolean(trial.threw);
        // A run that met an API error is not kept, so that it is tried again.
        if (isCounted(trial) && !trial.broken) saved?.keep(evalCase, index, trial);
      }
      trial = await applyScorers(process, evalCase, trial);
      score.trials.push(trial);
      if (trial.broken) return { scores, broken: trial.broken };
    }
    progressLine.clear();
    onScore(score);
  }
  return { scores };
}

/** A saved eval's runs, as the scorers judge them today. */
export async function rescore(process: DeskProcess, saved: Score[]): Promise<Measurement> {
  const scores: Score[] = [];
  for (const { evalCase, trials: stored } of saved) {
    const trials: Trial[] = [];
    for (const one of stored) {
      const trial = await applyScorers(process, evalCase, one);
      if (trial.broken) return { scores, broken: trial.broken };
      trials.push(trial);
    }
    scores.push({ evalCase, trials });
  }
  return { scores };
}
