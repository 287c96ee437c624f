import { resolve } from "node:path";
import type { Command } from "commander";
import { callerDir } from "../paths.ts";
import { ownSteps } from "../workspace/own-steps.ts";

export function addSubmitCommand(program: Command): void {
  program
    .command("submit")
    .description("pack your work into one small zip, to hand in")
    .option("--out <file>", "the zip to write", "submission.zip")
    .action(submit);
}

async function submit({ out }: { out: string }): Promise<void> {
  const { packWork } = await import("../project/submit/pack-work.ts");
  const { saveZip } = await import("../project/zip.ts");
  const { describePacking } = await import("../project/submit/describe-packing.ts");
  const packing = await packWork(ownSteps());
  const bytes = await saveZip(resolve(callerDir(), out), packing.files);
  console.log(describePacking(packing, out, bytes));
}
