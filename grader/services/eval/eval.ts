// `lab eval`: runs each case of a suite several times, scores it, and may compare it with a saved version.
import { resolve } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import { selectStep } from "../../course/select-steps.ts";
import { EXIT, UsageError } from "../../errors.ts";
import { interruptSignal, wasInterrupted } from "../../interrupt.ts";
import { callerDir } from "../../paths.ts";
import { describeStandIns, renderJobFailure } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { type LearnerModule, resolveModule } from "../../runner/learner-module.ts";
import { DeskProcess } from "../conversation/desk-process.ts";
import { realModel } from "../live/real-model.ts";
import type { Case } from "./cases-file.ts";
import { closingNotes } from "./closing-notes.ts";
import { versionOf } from "./compare-saved.ts";
import { compare } from "./comparison.ts";
import { deskSuite } from "./desk-suite.ts";
import { measure } from "./measure.ts";
import { type EvalOptions, isChosen, isShown } from "./options.ts";
import { keptRuns, modelNameOf, openSaved, refuseToRecordPart, resumeNote } from "./resume.ts";
import { routingSuite } from "./routing-suite.ts";
import { SavedEval } from "./saved-eval.ts";
import { scoredSuite } from "./scored-suite.ts";
import { alwaysPasses, renderScore, renderSplits } from "./scores.ts";
import { showComparison } from "./show-comparison.ts";
import { isCounted, keyOf, type Suite } from "./suite.ts";

export async function evaluate(options: EvalOptions): Promise<void> {
  const { repeat, against, fault: faults, seed = DEFAULT_SEED } = options;
  const module = resolveModule(options.module);
  const suite = await suiteOf(options, module, seed);
  const { desk, noun } = suite;
  const cases = suite.cases.filter((evalCase) => isChosen(evalCase, options));
  if (cases.length === 0) throw new UsageError("Every case is held out, so --dev leaves none.");
  // Before anything is spent.
  const before = against && (await versionOf(baselineFor(cases, against), options));
  if (against && !before) return;

  const model = await realModel(options, cases.length * repeat * suite.requestsPerRun);
  const saved = openSaved(suite, model, options);
  const kept = keptRuns(saved, cases, options);
  refuseToRecordPart(kept, options);
  model?.announce();
  const plan = [
    `${plural(cases.length, noun)}, ${plural(repeat, "run")} of ${suite.subject} each.`,
    desk.step.core && describeStandIns(desk.view),
    kept > 0 && `Resuming, with ${plural(kept, "run")} already saved.`,
  ];
  console.log(`${indent(0, plan.filter(Boolean).join(" "))}\n`);

  const signal = interruptSignal();
  const deskProcess = new DeskProcess({ desk, setup: { seed, faults }, model, signal });
  const result = await measure({
    ...{ suite, cases, repeat, model, saved },
    process: deskProcess,
    onScore: (score) => isShown(score.evalCase, options) && console.log(renderScore(score)),
  }).finally(() => {
    progressLine.clear();
    if (wasInterrupted()) console.error(resumeNote(saved, cases, options));
    return deskProcess.close();
  });

  const { broken, stopped } = result;
  const scores = result.scores.filter(
    ({ trials }) => trials.length === repeat && !trials.at(-1)?.broken,
  );
  const isFinished = !broken && !stopped;
  // A server that goes down halfway is an interruption too.
  const metErrors = model && scores.some(({ trials }) => !trials.every(isCounted));
  const canResume = !isFinished || metErrors;
  if (!canResume && !saved?.isNamed) saved?.remove();
  const blocks = [
    broken &&
      `${paint.red("✗")} The eval stopped.\n\n${renderJobFailure(broken, desk.view, module)}`,
    stopped && indent(0, stopped),
    !broken && renderSplits(scores, noun),
    paint.dim(closingNotes(suite, result.scores, options)),
    canResume && resumeNote(saved, cases, options),
  ];
  console.log(`${scores.length > 0 ? "\n" : ""}${blocks.filter(Boolean).join("\n\n")}`);

  if (before && isFinished) {
    const now = { name: options.save ?? "now", model: modelNameOf(model, options), scores };
    console.log();
    await showComparison(compare([before, now], options.showHeldOut), options.renderPage);
  }
  // A lab's score and a comparison are measurements, and no verdict.
  const passed =
    before || desk.step.scoring
      ? scores.every(({ trials }) => trials.some(isCounted))
      : scores.every(alwaysPasses);
  process.exitCode = isFinished && passed ? EXIT.passed : EXIT.notPassed;
}

function suiteOf(
  { step, cases }: EvalOptions,
  module: LearnerModule,
  seed: number,
): Promise<Suite> {
  const file = cases === undefined ? undefined : resolve(callerDir(), cases);
  if (step !== undefined) return scoredSuite(selectStep(step), file, module);
  return file === undefined ? routingSuite(module) : deskSuite(file, module, seed);
}

function baselineFor(cases: Case[], name: string): SavedEval {
  const baseline = SavedEval.read(name);
  const keys = new Set(cases.map(keyOf));
  if (baseline.header.cases.some((one) => keys.has(keyOf(one)) && baseline.has(one, 0))) {
    return baseline;
  }
  throw new UsageError(
    `The saved eval "${name}" has no run of any of these cases. Give the --step or --cases that it was saved with.`,
  );
}
