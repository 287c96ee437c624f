import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { EXIT, messageOf, UsageError } from "../errors.ts";
import { wasInterrupted } from "../interrupt.ts";
import { REPORT_VERSION } from "../protocol/report.ts";
import { progressLine } from "../report/progress-line.ts";
import { indent, WIDTH } from "../report/text.ts";
import { withEarlyProcess } from "../runner/processes/process-pool.ts";
import type { Spawned } from "../runner/processes/spawn.ts";
import { adoptHandoutCourse } from "../workspace/handout-course.ts";
import { addAuthorCommands } from "./author.ts";
import { addChatCommand } from "./chat.ts";
import { addClassCommand } from "./class.ts";
import { addDiffCommand } from "./diff.ts";
import { addDoctorCommand } from "./doctor.ts";
import { addDrillCommand } from "./drill.ts";
import { addEvalCommand } from "./eval.ts";
import { addExamCommand } from "./exam.ts";
import { addExportCommand } from "./export.ts";
import { addGradeCommand } from "./grade.ts";
import { addHintCommand } from "./hint.ts";
import { addInitCommand } from "./init.ts";
import { addLiftCommand } from "./lift.ts";
import { addResetCommand } from "./reset.ts";
import { addRunCommand } from "./run.ts";
import { addServeCommand } from "./serve.ts";
import { addShiftCommand } from "./shift.ts";
import { addStartCommand } from "./start.ts";
import { addStatusCommand } from "./status.ts";
import { addSubmitCommand } from "./submit.ts";
import { addTraceCommand } from "./trace.ts";
import { addUpdateCommand } from "./update.ts";
import { addWatchCommand, bareLab } from "./watch.ts";
import { addWebCommand } from "./web.ts";

/** In the order that `--help` lists them. A command imports anything heavy only when it runs. */
const COMMANDS: ((program: Command) => void)[] = [
  addWebCommand,
  addWatchCommand,
  addGradeCommand,
  addStatusCommand,
  addHintCommand,
  addStartCommand,
  addDiffCommand,
  addResetCommand,
  addRunCommand,
  addChatCommand,
  addTraceCommand,
  addDrillCommand,
  addEvalCommand,
  addShiftCommand,
  addServeCommand,
  addLiftCommand,
  addSubmitCommand,
  addClassCommand,
  addExamCommand,
  addInitCommand,
  addUpdateCommand,
  addExportCommand,
  addAuthorCommands,
  addDoctorCommand,
];

export function main(args: string[], early?: Spawned): Promise<void> {
  return withEarlyProcess(early, () => runCommand(args));
}

/** Commands set `process.exitCode` for a verdict, and throw for anything else. */
async function runCommand(args: string[]): Promise<void> {
  // `pnpm grade | head` is no fault.
  process.stdout.on("error", () => {});
  let usage = "";
  const program = new Command("agents-workbook")
    .description("A hands-on course on the OpenAI Agents SDK. In a project, `pnpm lab` runs this.")
    .version(manifest.version)
    .configureHelp({ helpWidth: WIDTH })
    .configureOutput({
      writeErr: (text) => {
        usage += text;
      },
    })
    .showHelpAfterError()
    .exitOverride();
  for (const add of COMMANDS) add(program);

  try {
    adoptHandoutCourse();
    // `pnpm grade -- 4` is how npm users pass arguments, and pnpm hands the dashes on.
    const given = args.filter((arg) => arg !== "--");
    await (given.length > 0 ? program.parseAsync(given, { from: "user" }) : bareLab());
  } catch (error) {
    progressLine.clear();
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const failure = error instanceof CommanderError ? new UsageError(usage.trimEnd()) : error;
    process.exitCode = report(failure, /(^| )--(json|reporter[ =]json)( |$)/.test(args.join(" ")));
  }
}

function report(error: unknown, asJson: boolean): number {
  const { code, text } = classify(error);
  if (asJson) console.log(JSON.stringify({ version: REPORT_VERSION, error: text }));
  else console.error(text.includes("Usage:") ? text : indent(0, text));
  return code;
}

function classify(error: unknown): { code: number; text: string } {
  if (wasInterrupted()) return { code: EXIT.interrupted, text: "Interrupted." };
  if (error instanceof UsageError) return { code: EXIT.wrongCall, text: error.message };
  const text =
    "The workbook itself failed. This is our fault, and says nothing about your code.\n" +
    `${messageOf(error)}\nTo look for the cause: pnpm lab doctor`;
  return { code: EXIT.graderFault, text };
}
