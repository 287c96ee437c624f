import type { Command } from "commander";
import type { LiftOptions } from "../project/lift/lift-desk.ts";
import { moduleOption } from "./options.ts";

export function addLiftCommand(program: Command): void {
  program
    .command("lift")
    .description(
      "copy your desk into a project of its own, with a server, a chat page and your tests",
    )
    .argument("<dir>", "a new or empty folder")
    .option("--desk <step>", "lift this step or lab (default: your most complete desk that passes)")
    .addOption(moduleOption())
    .action(async (dir: string, options: LiftOptions) =>
      (await import("../project/lift/lift-desk.ts")).liftDesk(dir, options),
    );
}
