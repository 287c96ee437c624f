import type { Command } from "commander";
import { selectStep } from "../course/select-steps.ts";
import { indent } from "../report/text.ts";
import { currentStep, withProgress } from "../services/progress/with-progress.ts";
import { ownSteps, shownPath } from "../workspace/own-steps.ts";
import { confirm } from "./confirm.ts";
import { stepArgument } from "./options.ts";

interface StartFlags {
  yes?: boolean;
  force?: boolean;
}

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("copy your handle-message.ts into a step, and add its TODOs")
    .addArgument(stepArgument())
    .option("-y, --yes", "after a skipped step, take the provided solution without asking")
    .option("--force", "replace the file even if you have edited it, after a backup")
    .action(start);
}

async function start(name: string | undefined, { yes, force }: StartFlags): Promise<void> {
  const module = ownSteps();
  const step =
    name === undefined
      ? await withProgress(module, (progress) => currentStep(progress, "start"))
      : selectStep(name);
  const { startStep } = await import("../workspace/start-step.ts");
  const done = await startStep(step, module, { force, confirm: yes ? async () => true : confirm });
  const next = `Next: read ${shownPath(module, step, "README.md")}`;
  console.log(done ? indent(0, [...done, next].join("\n")) : "Nothing was changed.");
}
