// `lab eval --compare`: two saved evals, with no model.
import { currentCourse } from "../../course/course.ts";
import { EXIT } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { renderJobFailure } from "../../report/job.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { exerciseOf } from "../conversation/choose-desk.ts";
import { DeskProcess } from "../conversation/desk-process.ts";
import { compare, type Pair, type Version } from "./comparison.ts";
import { rescore } from "./measure.ts";
import { type EvalOptions, isChosen } from "./options.ts";
import { SavedEval } from "./saved-eval.ts";
import { showComparison } from "./show-comparison.ts";

export async function compareSaved(names: Pair<string>, options: EvalOptions): Promise<void> {
  const [first, second] = [SavedEval.read(names[0]), SavedEval.read(names[1])];
  const before = await versionOf(first, options);
  const after = before && (await versionOf(second, options));
  if (!after) return;
  await showComparison(compare([before, after], options.showHeldOut), options.renderPage);
}

/** Undefined if the learner's scorers do not run, which it has then reported. */
export async function versionOf(
  saved: SavedEval,
  options: EvalOptions,
): Promise<Version | undefined> {
  const { name, header } = saved;
  const stored = saved.scores().filter(({ evalCase }) => isChosen(evalCase, options));
  const step = currentCourse().steps.find(({ id }) => id === header.stepId);
  if (!step?.scoring) return { name, model: header.model, scores: stored };

  const module = resolveModule(options.module);
  const desk = await exerciseOf(step, module);
  const scorers = new DeskProcess({
    desk,
    setup: { seed: DEFAULT_SEED },
    signal: interruptSignal(),
  });
  const { scores, broken } = await rescore(scorers, stored).finally(() => scorers.close());
  if (!broken) return { name, model: header.model, scores };
  console.log(`"${name}" could not be scored.\n\n${renderJobFailure(broken, desk.view, module)}`);
  process.exitCode = EXIT.notPassed;
  return undefined;
}
