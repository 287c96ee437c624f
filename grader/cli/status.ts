import type { Command } from "commander";
import { withProgress } from "../services/progress/with-progress.ts";
import { ownSteps } from "../workspace/own-steps.ts";

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("show how far you are in steps/, and what is next")
    .action(status);
}

export async function status(): Promise<void> {
  const module = ownSteps();
  const standings = await withProgress(module, (progress) => progress.standings());
  const { renderStatus } = await import("../services/progress/status-text.ts");
  const { listDrills } = await import("../services/practice/drills.ts");
  const { renderDrillTally } = await import("../services/practice/practice-text.ts");
  const blocks = [renderStatus(standings, module), renderDrillTally(listDrills(standings))];
  console.log(blocks.filter(Boolean).join("\n\n"));
}
