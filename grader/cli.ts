import { Command, CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { addChatCommand } from "./commands/chat.ts";
import { addClassCommand } from "./commands/class.ts";
import { addDiffCommand } from "./commands/diff.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addExportCommand } from "./commands/export.ts";
import { addGradeCommand } from "./commands/grade.ts";
import { addHintCommand } from "./commands/hint.ts";
import { addInitCommand } from "./commands/init.ts";
import { addResetCommand } from "./commands/reset.ts";
import { addRunCommand } from "./commands/run.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addStartCommand } from "./commands/start.ts";
import { addStatusCommand } from "./commands/status.ts";
import { addTraceCommand } from "./commands/trace.ts";
import { addUpdateCommand } from "./commands/update.ts";
import { addWatchCommand, bareLab } from "./commands/watch.ts";
import { EXIT, messageOf, UsageError } from "./errors.ts";
import { wasInterrupted } from "./interrupt.ts";
import { progressLine } from "./reporters/progress-line.ts";
import { indent, WIDTH } from "./reporters/text.ts";
import { withEarlyProcess } from "./runner/early-process.ts";
import { REPORT_VERSION } from "./runner/report.ts";
import type { Spawned } from "./runner/spawn-step.ts";

/** In the order that `--help` lists them. A command imports anything heavy only when it runs. */
const COMMANDS: ((program: Command) => void)[] = [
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
  addEvalCommand,
  addServeCommand,
  addClassCommand,
  addInitCommand,
  addUpdateCommand,
  addExportCommand,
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
    "The workbook itself failed. This is our fault, and no verdict on your code.\n" +
    `${messageOf(error)}\nTo look for the cause: pnpm lab doctor`;
  return { code: EXIT.graderFault, text };
}
