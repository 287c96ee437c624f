import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import { progressLine } from "../report/progress-line.ts";
import { withGrader } from "../runner/grader.ts";
import type { ExamFlags } from "../services/exam/make-exam.ts";
import type { WorkFlags } from "../services/practice/work-on.ts";
import { ownSteps } from "../workspace/own-steps.ts";
import { existingPath } from "./options.ts";
import { addActions, type BrowserFlags, serve } from "./practice-options.ts";

type Flags = Partial<ExamFlags> & WorkFlags & BrowserFlags & { submit?: boolean };

const AFTER_HELP = `
An instructor:  pnpm lab exam --roster grades.csv --seed SECRET --out ../exam
A learner:      pnpm lab exam BUNDLE.zip, and at the end: pnpm lab exam --submit

An exam needs supervision: see docs/practice-and-exams.md.`;

export function addExamCommand(program: Command): void {
  const command = program
    .command("exam")
    .description("make a debugging exam for a class, or work on your own")
    .argument(
      "[bundle]",
      "the zip that a learner was given (default: the open exam)",
      existingPath,
    );
  const actions = addActions(command, { submit: "pack the desk into a zip, to hand in" });
  command
    .addOption(
      new Option("--roster <file>", "make a bundle for each learner in this gradebook export")
        .argParser(existingPath)
        .conflicts(actions),
    )
    .option("--column <name>", "the roster's assignment column, where it has several")
    .option("--seed <secret>", "decides who gets which bugs")
    .option("--steps <steps...>", "each gets one bug (default: 2-4)")
    .option("--out <path>", "the exam's folder or, with --submit, the zip")
    .addHelpText("after", AFTER_HELP)
    .action(exam);
}

async function exam(bundle: string | undefined, flags: Flags): Promise<void> {
  const { roster, seed, steps, column, out } = flags;
  if (roster !== undefined && bundle === undefined) {
    const { makeExam } = await import("../services/exam/make-exam.ts");
    return console.log(await makeExam({ ...flags, roster }));
  }
  if (roster || seed || steps || column || (out && !flags.submit))
    throw new UsageError(
      "To make an exam, name no bundle: pnpm lab exam --roster FILE --seed SECRET --out DIR",
    );

  // Refuses a folder that is no project, before anything is written to it.
  ownSteps();
  const { currentExam, openExam, submitExam } = await import("../services/exam/sit-exam.ts");
  const backup = bundle && (await openExam(bundle));
  if (backup) console.log(`Your work on the earlier exam is in ${backup}\n`);
  const practice = currentExam();
  if (flags.web) return serve(practice, flags);
  if (flags.submit) return console.log(await submitExam(practice, out));
  const { workOn } = await import("../services/practice/work-on.ts");
  const text = await withGrader({}, (grader) =>
    workOn(practice, grader, flags, {
      command: "pnpm lab exam",
      more: [["--submit", "pack the desk, to hand in"]],
    }).finally(progressLine.clear),
  );
  console.log(text);
}
