import { type Command, Option } from "commander";
import type { ClassOptions } from "../teach/class/run-class.ts";
import {
  courseOption,
  databaseUrlOption,
  existingPath,
  seedOption,
  wholeNumber,
} from "./options.ts";

const MAX_JOBS = 256;

const AFTER_HELP = `
Exits 0 when every learner has its row, whatever the marks; 2 on a wrong
call; 3 when the grader itself failed on any. Run it again to resume.

This runs other people's code, and is no sandbox: see docs/teaching.md.`;

export function addClassCommand(program: Command): void {
  program
    .command("class")
    .description("mark a class's submissions")
    .argument(
      "<download>",
      "from Canvas, Moodle, Blackboard or Brightspace, zipped or not, or a folder with a folder or .zip for each learner",
      existingPath,
    )
    .requiredOption("--out <dir>", "where to write the gradebook and the reports")
    .option("--roster <file>", "the platform's gradebook export, to fill in", existingPath)
    .option("--column <name>", "the roster's assignment column, where it has several")
    .option(
      "--groups <file>",
      "who is in which team, such as Canvas's export of a group set",
      existingPath,
    )
    .addOption(courseOption())
    .addOption(
      new Option("--exam <dir>", "mark each learner on their own bugs in this exam")
        .argParser(existingPath)
        .conflicts(["steps", "isolated"]),
    )
    .option(
      "--steps <steps...>",
      "mark only these, such as 1-4 (default: all in --course, or the eight)",
    )
    .option(
      "--jobs <n>",
      "submissions at once (default: the cores plus one, up to 8)",
      wholeNumber(1, MAX_JOBS),
    )
    .option("--strict", "stretch checks count too")
    .option("--isolated", "let the reference stand in for every earlier step")
    .addOption(seedOption())
    .option("--change-assignment", "let this run change the folder's course, options or column")
    .option("--regrade", "grade unchanged submissions again too")
    .option("--only <learners...>", "regrade these, by id or name, and keep the others' verdicts")
    .addOption(
      new Option("--prune", "forget every attempt that is not in this download").conflicts("only"),
    )
    .addOption(databaseUrlOption())
    .addHelpText("after", AFTER_HELP)
    .action(async (download: string, options: ClassOptions) => {
      const { runClass } = await import("../teach/class/run-class.ts");
      const { classPageRenderer } = await import("../web/saved-pages.ts");
      process.exitCode = await runClass(download, options, await classPageRenderer());
    });
}
