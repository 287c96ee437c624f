import type { Command } from "commander";
import { currentCourse, labelOf, type Step, shortName } from "../course/course.ts";
import { selectStep } from "../course/select-steps.ts";
import { UsageError } from "../errors.ts";
import { solutionsRoot } from "../paths.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import { nameOf } from "../report/explanation.ts";
import { hang, indent, paint } from "../report/text.ts";
import { type LearnerModule, resolveModule } from "../runner/learner-module.ts";
import { MEND_FIRST, renderHint } from "../services/progress/hint-text.ts";
import { type Hint, Hints } from "../services/progress/hints.ts";
import type { Verdict } from "../services/progress/verdicts.ts";
import { currentStep, inForeground, withProgress } from "../services/progress/with-progress.ts";
import { shownPath } from "../workspace/own-steps.ts";
import { moduleOption, stepArgument } from "./options.ts";

interface HintOptions {
  module?: string;
  check?: string;
  all?: boolean;
}

export function addHintCommand(program: Command): void {
  program
    .command("hint")
    .description("give the next hint for the first failing check")
    .addArgument(stepArgument())
    .option("--check <id>", "give it for this check")
    .option("--all", "show all of the check's hints at once")
    .addOption(moduleOption())
    .action(hint);
}

async function hint(name: string | undefined, options: HintOptions): Promise<void> {
  const named = name === undefined ? undefined : selectStep(name);
  const module = resolveModule(options.module);
  const paragraphs = await withProgress(module, async (progress, grader) => {
    const step = named ?? (await currentStep(progress, "hint"));
    const heading = paint.bold(nameOf(step));
    const verdict =
      options.check === undefined ? await progress.verdictOn(step, inForeground()) : undefined;
    const id = options.check ?? verdict?.failing?.id;
    if (id === undefined) return [heading, "Every check passes, so there is nothing to hint at."];

    const { happened = "", toMend } = verdict?.failing ?? {};
    if (toMend !== undefined && !options.all) {
      return [heading, indent(2, MEND_FIRST), indent(4, `${happened}\n${toMend}`)];
    }

    const check = findCheck(step, grader.checksOf(step), id);
    return [
      heading,
      ...describeCheck(step, check, module, verdict),
      ...(options.all ? allHints(check) : nextHint(step, new Hints(module).next(step, check))),
    ];
  });
  console.log(paragraphs.join("\n\n"));
}

function findCheck(step: Step, checks: CheckInfo[], id: string): CheckInfo {
  const check = checks.find((candidate) => candidate.id === id);
  if (check) return check;
  const valid = checks.map((candidate) => `  ${candidate.id}`).join("\n");
  throw new UsageError(`${labelOf(step)} has no check "${id}". Its checks are:\n${valid}`);
}

function describeCheck(
  step: Step,
  check: CheckInfo,
  module: LearnerModule,
  verdict?: Verdict,
): string[] {
  const sign = verdict?.status === "failed" ? paint.red("✗") : paint.yellow("○");
  const title = hang(`  ${sign} `, check.title + (check.required ? "" : " (stretch)"), 4);
  if (verdict?.status === "not-started") {
    return [indent(2, `Not started. Read ${shownPath(module, step, "README.md")} first.`), title];
  }
  const { happened, earlierStep } = verdict?.failing ?? {};
  const earlier = currentCourse().steps.find(({ id }) => id === earlierStep);
  const notes = [
    happened && paint.dim(indent(4, happened)),
    earlier &&
      indent(4, `The cause lies in your ${labelOf(earlier).toLowerCase()}, so look there first.`),
  ];
  return [[title, ...notes].filter(Boolean).join("\n")];
}

function allHints(check: CheckInfo): string[] {
  return check.hints.map((_, index) => renderHint(check, index + 1));
}

function nextHint(step: Step, hint: Hint): string[] {
  const hints = hint.isRepeat ? allHints(hint.check) : [renderHint(hint.check, hint.number)];
  return [...hints, paint.dim(indent(2, furtherHelp(step, hint)))];
}

function furtherHelp(step: Step, { check, number, isRemembered }: Hint): string {
  if (!isRemembered) return "Your place cannot be saved in .workbook/. For every hint, add --all.";
  if (number < check.hints.length) return "Run this again for the next hint.";
  const solution = solutionsRoot() ? ` To see the solution: pnpm lab diff ${shortName(step)}` : "";
  return `There are no more hints.${solution}`;
}
