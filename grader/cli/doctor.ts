import type { Command } from "commander";
import { plural } from "../../fixtures/text.ts";
import { EXIT, messageOf } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { progressLine } from "../report/progress-line.ts";
import { hang, paint } from "../report/text.ts";
import { databaseUrlOption } from "./options.ts";

const NAME_WIDTH = 12;

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check Node, the install, the cache and Postgres")
    .addOption(databaseUrlOption())
    .action(doctor);
}

async function doctor({ databaseUrl }: { databaseUrl?: string }): Promise<void> {
  const { examinations } = await import("./doctor-examinations.ts");
  const interrupt = interruptSignal();
  let problems = 0;
  for (const { name, cure, run } of examinations(databaseUrl)) {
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
