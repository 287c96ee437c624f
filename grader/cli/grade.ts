import { type Command, Option } from "commander";
import { labelOf, stepById } from "../course/course.ts";
import { refuseStages, selectStages } from "../course/select-steps.ts";
import { EXIT } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import type { Report } from "../protocol/report.ts";
import { progressLine } from "../report/progress-line.ts";
import { renderStep } from "../report/terminal.ts";
import { indent } from "../report/text.ts";
import { withGrader } from "../runner/grader.ts";
import { type LearnerModule, resolveModule } from "../runner/learner-module.ts";
import { Progress, type ProgressRequest } from "../services/progress/progress.ts";
import { FORMATS } from "../teach/marks/formats.ts";
import { schemeFor } from "../teach/marks/scheme.ts";
import {
  courseOption,
  databaseUrlOption,
  existingPath,
  moduleOption,
  seedOption,
  wholeNumber,
} from "./options.ts";
import { type OutputFlags, ReportOutput } from "./report-output.ts";

interface GradeOptions extends OutputFlags {
  module?: string;
  strict?: boolean;
  isolated?: boolean;
  seed?: number;
  jobs?: number;
  databaseUrl?: string;
  inspect?: boolean;
}

export function addGradeCommand(program: Command): void {
  program
    .command("grade")
    .description("check steps offline")
    .argument(
      "[steps...]",
      "4, guardrail, 1-4, a stage such as 4.2, extras or a lab's name (default: the eight)",
    )
    .addOption(moduleOption())
    .option("--json", "print the report as JSON, and nothing else")
    .option("--strict", "stretch checks must pass too")
    .option("--isolated", "let the reference stand in for every earlier step")
    .addOption(seedOption())
    .option("--check <id>", "run only this check")
    .addOption(new Option("--reporter <name>", "the report's format").choices(Object.keys(FORMATS)))
    .option("--out <file>", "write the report to this file")
    .addOption(courseOption().conflicts("check"))
    .addOption(
      new Option("--submission <path>", "find the steps in this folder or zip, as `class` does")
        .argParser(existingPath)
        .conflicts("module"),
    )
    .option("--jobs <n>", "steps to grade at once; fewer need less memory", wholeNumber(1, 64))
    .addOption(databaseUrlOption())
    .option("--inspect", "wait for a debugger, and turn the time limits off")
    .action(grade);
}

async function grade(args: string[], options: GradeOptions): Promise<void> {
  const { check, jobs, databaseUrl, inspect } = options;
  const scheme = await schemeFor(args, options);
  const { strict, isolated, seed } = scheme;
  const steps = scheme.steps.map(({ step }) => step);
  const stages = selectStages(args);
  if (options.course !== undefined) refuseStages(args);
  const answers = options.submission ?? resolveModule(options.module);
  const output = new ReportOutput(options, stages);
  const signal = interruptSignal();
  // Another person's code, as in `class`.
  const confined = options.submission !== undefined && !inspect;
  const request: ProgressRequest = {
    steps,
    stages,
    strict,
    isolated,
    seed,
    check,
    jobs,
    signal,
    confined,
    onCheck: (step, { title }) => progressLine.show(`${labelOf(step)}: ${title}`),
    onStep(report, traces) {
      progressLine.clear();
      if (output.onScreen === "terminal")
        console.log(
          renderStep(report, { strict: strict || Boolean(check), brief: steps.length > 1, traces }),
        );
    },
  };

  progressLine.show("Grading…");
  const verdicts = await withGrader({ databaseUrl, inspect }, async (grader) => {
    const examiner = output.hasMarks
      ? new (await import("../teach/marks/examiner.ts")).Examiner(grader, scheme, {
          signal,
          confined,
        })
      : undefined;
    if (typeof answers === "string") {
      const { gradeSubmission } = await import("../teach/marks/grade-submission.ts");
      return gradeSubmission(grader, answers, request, examiner);
    }
    const report = await gradeModule(new Progress(answers, grader), request);
    if (output.onScreen === "terminal") await showTypeErrors(report, answers);
    return examiner ? examiner.review(answers, report) : { report };
  });
  progressLine.clear();
  await output.finish(verdicts, scheme);
  process.exitCode = verdicts.report.passed ? EXIT.passed : EXIT.notPassed;
}

async function gradeModule(progress: Progress, request: ProgressRequest): Promise<Report> {
  const report = await progress.grade(request);
  if (progress.trouble) console.error(indent(0, progress.trouble));
  return report;
}

/** Of the steps that failed, and after their verdicts. */
async function showTypeErrors({ steps }: Report, module: LearnerModule): Promise<void> {
  const failed = steps.filter(({ status }) => status === "failed").map(({ id }) => stepById(id));
  if (failed.length === 0) return;
  const { typeErrorsAsText } = await import("../services/type-check/type-error-text.ts");
  const text = await typeErrorsAsText(failed, module);
  if (text) console.log(`${text}\n`);
}
