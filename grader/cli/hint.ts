import { type Command, Option } from "commander";
import { currentCourse, labelOf, type Step, shortName } from "../course/course.ts";
import { selectPlace } from "../course/select-steps.ts";
import { hasStages, stageHeading } from "../course/stages.ts";
import { UsageError } from "../errors.ts";
import { solutionsRoot } from "../paths.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import { nameOf } from "../report/explanation.ts";
import { hang, indent, paint } from "../report/text.ts";
import { type LearnerModule, resolveModule } from "../runner/learner-module.ts";
import { FIX_FIRST, NO_HINT_NEEDED, renderHint } from "../services/progress/hint-text.ts";
import { type Hint, Hints, withHintsFor } from "../services/progress/hints.ts";
import type { Verdict } from "../services/progress/verdicts.ts";
import { currentStep, inForeground, withProgress } from "../services/progress/with-progress.ts";
import { shownPath } from "../workspace/own-steps.ts";
import { moduleOption, stepArgument } from "./options.ts";

type Finding = Pick<Verdict, "status" | "failing">;

interface HintOptions {
  module?: string;
  check?: string;
  all?: boolean;
  seen?: boolean;
}

export function addHintCommand(program: Command): void {
  program
    .command("hint")
    .description("give the next hint for the first failing check")
    .addArgument(stepArgument())
    .option("--check <id>", "give it for this check")
    .option("--all", "show all of the check's hints at once")
    .addOption(
      new Option("--seen", "show the hints that you have seen, and no new one").conflicts("all"),
    )
    .addOption(moduleOption())
    .action(hint);
}

async function hint(name: string | undefined, options: HintOptions): Promise<void> {
  const named = name === undefined ? undefined : selectPlace(name);
  const module = resolveModule(options.module);
  const paragraphs = await withProgress(module, async (progress, grader) => {
    const step = named?.step ?? (await currentStep(progress, "hint"));
    const heading = paint.bold(nameOf(step));
    const findVerdict = (): Promise<Finding> =>
      named?.stage
        ? progress.verdictOnStage(step, named.stage, inForeground())
        : progress.verdictOn(step, inForeground());
    const verdict = options.check === undefined ? await findVerdict() : undefined;
    const id = options.check ?? verdict?.failing?.id;
    if (id === undefined) return [heading, NO_HINT_NEEDED];

    const { happened = "", toMend } = verdict?.failing ?? {};
    if (toMend !== undefined && !options.all) {
      return [heading, indent(2, FIX_FIRST), indent(4, `${happened}\n${toMend}`)];
    }

    const check = withHintsFor(findCheck(step, grader.checksOf(step), id), verdict?.failing);
    const stage = hasStages(step) && check.stage ? `\n${stageHeading(step, check.stage)}` : "";
    return [
      heading + stage,
      ...describeCheck(step, check, module, verdict),
      ...hintsToShow(step, check, new Hints(module), options),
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
  verdict?: Finding,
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

function hintsToShow(step: Step, check: CheckInfo, hints: Hints, options: HintOptions): string[] {
  if (options.all) return allHints(check);
  if (!options.seen) return nextHint(step, hints.next(step, check));
  const [latest] = hints.taken(step, [check]);
  if (latest) return allHints(check).slice(0, latest.number);
  return [indent(2, "You have seen no hint for this check yet.")];
}

function allHints(check: CheckInfo): string[] {
  return check.hints.map((_, index) => renderHint(check, index + 1));
}

function nextHint(step: Step, hint: Hint): string[] {
  const hints = hint.isRepeat ? allHints(hint.check) : [renderHint(hint.check, hint.number)];
  return [...hints, paint.dim(indent(2, furtherHelp(step, hint)))];
}

function furtherHelp(step: Step, { check, number, isRemembered }: Hint): string {
  if (!isRemembered)
    return "The hints that you have seen cannot be saved in .workbook/. For every hint, add --all.";
  if (number < check.hints.length) {
    return "Run this again for the next hint. To read earlier ones again, add --seen.";
  }
  const solution = solutionsRoot() ? ` To see the solution: pnpm lab diff ${shortName(step)}` : "";
  return `There are no more hints.${solution}`;
}
