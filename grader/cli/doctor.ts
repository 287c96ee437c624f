import type { Command } from "commander";
import { plural } from "../../fixtures/text.ts";
import { EXIT, messageOf } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { progressLine } from "../report/progress-line.ts";
import { hang, paint } from "../report/text.ts";
import { type LiveFlags, modelFlag } from "../services/live/flags.ts";
import { localOption } from "./live-options.ts";
import { databaseUrlOption } from "./options.ts";

const NAME_WIDTH = 12;

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check Node, the install, the cache and Postgres, or a real model")
    .addOption(databaseUrlOption())
    .addOption(localOption("try a model on this machine instead, and say what it can do"))
    .option("--live", "try the real API instead, in a few short requests that cost money")
    .action(doctor);
}

interface DoctorOptions extends LiveFlags {
  databaseUrl?: string;
}

async function doctor(options: DoctorOptions): Promise<void> {
  const interrupt = interruptSignal();
  const examinations = modelFlag(options)
    ? await (await import("./doctor-model.ts")).modelExaminations(options, interrupt)
    : (await import("./doctor-examinations.ts")).examinations(options.databaseUrl);
  let problems = 0;
  for (const { name, cure, run } of examinations) {
    progressLine.show(`Checking: ${name}…`);
    try {
      printFinding(paint.green("✓"), name, await run());
    } catch (error) {
      interrupt.throwIfAborted();
      problems++;
      printFinding(paint.red("✗"), name, [messageOf(error), cure].filter(Boolean).join("\n"));
    }
    interrupt.throwIfAborted();
  }
  console.log(problems > 0 ? `\n${plural(problems, "problem")} found.` : "\nAll is well.");
  process.exitCode = problems > 0 ? EXIT.notPassed : EXIT.passed;
}

function printFinding(sign: string, name: string, text: string): void {
  progressLine.clear();
  console.log(hang(`  ${sign} ${name.padEnd(NAME_WIDTH)}`, text, NAME_WIDTH + 4));
}
