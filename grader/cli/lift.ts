import type { Command } from "commander";
import { moduleOption } from "./options.ts";

export function addLiftCommand(program: Command): void {
  program
    .command("lift")
    .description("copy your desk into a project of its own, with its server and tests")
    .argument("<dir>", "a new or empty folder")
    .addOption(moduleOption())
    .action(async (dir: string, options: { module?: string }) =>
      (await import("../project/lift/lift-desk.ts")).liftDesk(dir, options.module),
    );
}
