import type { Command } from "commander";
import { labelOf } from "../course/course.ts";
import { selectSteps } from "../course/select-steps.ts";
import { EXIT } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { progressLine } from "../reporters/progress-line.ts";
import { renderStep, renderSummary } from "../reporters/terminal.ts";
import { type GradeRequest, withGrader } from "../runner/grader.ts";
import { resolveModule } from "../runner/learner-module.ts";
import { databaseUrlOption, moduleOption, seedOption } from "./options.ts";

interface GradeOptions {
  module?: string;
  json?: boolean;
  strict?: boolean;
  isolated?: boolean;
  seed?: number;
  check?: string;
  databaseUrl?: string;
  inspect?: boolean;
}

export function addGradeCommand(program: Command): void {
  program
    .command("grade")
    .description("check steps offline")
    .argument(
      "[steps...]",
      "4, 04-guardrail, guardrail, 1-4, extras or a lab's name (default: the eight)",
    )
    .addOption(moduleOption())
    .option("--json", "print the report as JSON, and nothing else")
    .option("--strict", "stretch checks must pass too")
    .option("--isolated", "let the reference stand in for every earlier step")
    .addOption(seedOption())
    .option("--check <id>", "run only this check")
    .addOption(databaseUrlOption())
    .option("--inspect", "wait for a debugger, and turn the time limits off")
    .action(grade);
}

async function grade(args: string[], options: GradeOptions): Promise<void> {
  const { json, strict = false, isolated, seed, check, databaseUrl, inspect } = options;
  const steps = selectSteps(args);
  const request: GradeRequest = {
    steps,
    module: resolveModule(options.module),
    strict,
    isolated,
    seed,
    check,
    signal: interruptSignal(),
    onCheck: (step, { title }) => progressLine.show(`${labelOf(step)}: ${title}`),
    onStep(report) {
      progressLine.clear();
      if (!json)
        console.log(
          renderStep(report, { strict: strict || Boolean(check), brief: steps.length > 1 }),
        );
    },
  };

  progressLine.show("Grading…");
  const report = await withGrader({ databaseUrl, inspect }, (grader) => grader.grade(request));
  const closing = json ? JSON.stringify(report, null, 2) : renderSummary(report);
  const needsGap = !json && (steps.length > 1 || report.steps[0]?.status === "not-started");
  if (closing) console.log(needsGap ? `\n${closing}` : closing);
  process.exitCode = report.passed ? EXIT.passed : EXIT.notPassed;
}
