import { resolve } from "node:path";
import type { Command } from "commander";
import { plural } from "../../fixtures/text.ts";
import { labelOf } from "../course/course.ts";
import { callerDir } from "../paths.ts";
import { indent } from "../report/text.ts";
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
  const { saveZip } = await import("../teach/zip.ts");
  const { files, started, remarks } = await packWork(ownSteps());
  const bytes = await saveZip(resolve(callerDir(), out), files);
  const lines = [
    `Wrote ${out}: ${plural(files.size, "file")}, ${Math.ceil(bytes / 1024)} KB.`,
    ...started.map((step) => `  ${labelOf(step)} · ${step.title}`),
    ...remarks,
    "Nothing has been sent. Hand this file in where your instructor asks.",
  ];
  console.log(indent(0, lines.join("\n")));
}
