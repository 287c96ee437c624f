import { resolve } from "node:path";
import { Argument, type Command } from "commander";
import { plural } from "../../fixtures/text.ts";
import { callerDir } from "../paths.ts";
import { indent } from "../report/text.ts";
import { schemeFor } from "../teach/marks/scheme.ts";
import { courseOption, seedOption } from "./options.ts";

interface ExportOptions {
  out: string;
  course?: string;
  seed?: number;
}

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("build an autograder for a course platform")
    .addArgument(new Argument("<platform>", "where it will run").choices(["gradescope"]))
    .option("--out <file>", "the zip to write", "autograder.zip")
    .addOption(courseOption())
    .addOption(seedOption())
    .action(exportAutograder);
}

async function exportAutograder(_platform: string, options: ExportOptions): Promise<void> {
  const { out } = options;
  const scheme = await schemeFor([], options);
  const { steps } = scheme;
  const { autograderFiles } = await import("../project/handout/autograder.ts");
  const { saveZip } = await import("../project/zip.ts");
  await saveZip(resolve(callerDir(), out), await autograderFiles(scheme));

  const points = Number(steps.reduce((sum, step) => sum + step.points, 0).toFixed(2));
  const next = `In Gradescope, give the assignment ${points} autograder points, and upload the zip under Configure Autograder.`;
  console.log(`Wrote ${out}, which marks ${plural(steps.length, "step")}.\n${indent(0, next)}`);
}
