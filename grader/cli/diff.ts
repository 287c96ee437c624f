import type { Command } from "commander";
import { labelOf } from "../course/course.ts";
import { selectStep } from "../course/select-steps.ts";
import { UsageError } from "../errors.ts";
import { solutionsRoot } from "../paths.ts";
import { NO_SOLUTIONS, resolveModule } from "../runner/learner-module.ts";
import { currentStep, inForeground, withProgress } from "../services/progress/with-progress.ts";
import { confirm } from "./confirm.ts";
import { moduleOption, stepArgument } from "./options.ts";

interface DiffOptions {
  module?: string;
  yes?: boolean;
}

export function addDiffCommand(program: Command): void {
  program
    .command("diff")
    .description("compare a step with its solution")
    .addArgument(stepArgument())
    .option("-y, --yes", "do not ask first when the step has not passed")
    .addOption(moduleOption())
    .action(diff);
}

async function diff(name: string | undefined, options: DiffOptions): Promise<void> {
  const named = name === undefined ? undefined : selectStep(name);
  const solutions = solutionsRoot();
  if (!solutions) throw new UsageError(NO_SOLUTIONS);
  const module = resolveModule(options.module);

  const { step, isAllowed } = await withProgress(module, async (progress) => {
    const step = named ?? (await currentStep(progress, "diff"));
    const isAllowed =
      options.yes || (await progress.verdictOn(step, inForeground())).status === "passed";
    return { step, isAllowed };
  });
  const situation = `${labelOf(step)} has not passed yet, and the diff gives its answers away.`;
  if (!isAllowed && !(await confirm(situation, "Show it anyway?"))) return;

  const { renderSolutionDiff } = await import("../services/solution-diff.ts");
  console.log(renderSolutionDiff(step, module, solutions));
}
