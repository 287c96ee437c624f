// Which evals keep their runs, and what makes two of them the same version.
import { plural } from "../../../fixtures/text.ts";
import { UsageError } from "../../errors.ts";
import { indent } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { modelFlag } from "../live/flags.ts";
import type { RealModel } from "../live/real-model.ts";
import type { Case } from "./cases-file.ts";
import { codeVersionOf, hashOf } from "./code-version.ts";
import type { EvalOptions } from "./options.ts";
import { SavedEval } from "./saved-eval.ts";
import type { Suite } from "./suite.ts";

/** Without --save, runs are kept only where they cost something, and only until the eval ends. */
export function openSaved(
  suite: Suite,
  model: RealModel | undefined,
  options: EvalOptions,
): SavedEval | undefined {
  const { save, live, local, record, replay, fault = [], seed = DEFAULT_SEED } = options;
  if (save === undefined && (!(live || local) || record !== undefined)) return undefined;
  const name = modelNameOf(model, options);
  const server = live ? process.env.OPENAI_BASE_URL?.trim() : undefined;
  const header = {
    stepId: suite.desk.step.id,
    model: name,
    code: codeVersionOf(suite),
    settings: hashOf([name, server, replay, seed, fault.toSorted()]),
    cases: suite.cases,
  };
  return SavedEval.open(save, header, options.fresh);
}

export function modelNameOf(model: RealModel | undefined, options: EvalOptions): string {
  if (!model) return "the fake model, which follows word lists";
  const name = model.childEnvironment.OPENAI_MODEL ?? "the SDK's default model";
  return `${name} (${modelFlag(options)})`;
}

/** How many of this eval's runs need not be made again. */
export function keptRuns(
  saved: SavedEval | undefined,
  cases: Case[],
  options: EvalOptions,
): number {
  const indexes = Array.from({ length: options.repeat }, (_, index) => index);
  return cases.flatMap((one) => indexes.filter((index) => saved?.has(one, index))).length;
}

export function resumeNote(
  saved: SavedEval | undefined,
  cases: Case[],
  options: EvalOptions,
): string {
  const kept = keptRuns(saved, cases, options);
  if (kept === 0) return "";
  const dropped = [options.fresh && "--fresh", options.record !== undefined && "--record"];
  const without = dropped.some(Boolean) ? `, without ${dropped.filter(Boolean).join(" or ")}` : "";
  return indent(
    0,
    `Kept ${kept} of ${plural(cases.length * options.repeat, "run")}. To resume, run the same command again${without}.`,
  );
}

export function refuseToRecordPart(kept: number, { record }: EvalOptions): void {
  if (kept === 0 || record === undefined) return;
  throw new UsageError(
    "--record needs a whole eval, and this one has saved runs. Save it under another name, or add --fresh.",
  );
}
