import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import type { DrillFlags } from "../services/practice/run-drill.ts";
import { withProgress } from "../services/progress/with-progress.ts";
import { ownSteps } from "../workspace/own-steps.ts";
import { addActions, type BrowserFlags, serve } from "./practice-options.ts";

type Flags = DrillFlags & BrowserFlags & { list?: boolean; json?: boolean };

export function addDrillCommand(program: Command): void {
  const command = program
    .command("drill")
    .description("practise debugging: find the one bug in a desk")
    .argument("[drill]", "such as 4a, or a step to list its drills (default: list all)");
  const actions = addActions(command, {
    hint: "take the next hint",
    answer: "explain the bug, and show the smallest fix",
  });
  command
    .addOption(new Option("--list", "list the drills, and how far you are").conflicts(actions))
    .addOption(new Option("--json", "list them as JSON").conflicts(actions))
    .action((name: string | undefined, flags: Flags) =>
      drill(
        name,
        flags,
        actions.find((action) => action in flags),
      ),
    );
}

async function drill(name: string | undefined, flags: Flags, action?: string): Promise<void> {
  const { chooseDrill, renderDrills, runDrill } = await import("../services/practice/run-drill.ts");
  const module = ownSteps();
  if (name === undefined || /^\d+$/.test(name) || flags.list || flags.json) {
    if (action)
      throw new UsageError(`--${action} needs a drill, such as: pnpm lab drill 1a --${action}`);
    return console.log(
      await withProgress(module, (progress) => renderDrills(progress, flags.json, name)),
    );
  }
  if (flags.web)
    return serve(await withProgress(module, (progress) => chooseDrill(name, progress)), flags);
  const text = await withProgress(module, async (progress, grader) =>
    runDrill(await chooseDrill(name, progress), grader, flags),
  );
  console.log(text);
}
