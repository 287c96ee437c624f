import { resolve } from "node:path";
import type { Command } from "commander";
import { UsageError } from "../errors.ts";
import { callerDir, IS_HANDOUT } from "../paths.ts";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("lay out a learner's project")
    .argument("<dir>", "a new or empty folder")
    .option("--no-solutions", "make a handout, whose stand-ins are minified JavaScript")
    .action(init);
}

async function init(dir: string, { solutions }: { solutions: boolean }): Promise<void> {
  if (dir.trim() === "")
    throw new UsageError("The folder's name is empty. Name a new or empty folder.");
  const { createProject } = await import("../teach/project/create-project.ts");
  const isHandout = IS_HANDOUT || !solutions;
  await createProject(resolve(callerDir(), dir), { isHandout });
  console.log(
    [
      `Made ${isHandout ? "a handout, with no solutions," : "a project"} in ${dir}. To begin:`,
      "",
      `  cd ${/^[\w./\\:-]+$/.test(dir) ? dir : `"${dir}"`}`,
      "  npx -y pnpm grade",
      "",
      "The first run installs the packages, and is quiet for about 20 seconds.",
      "The first lesson is steps/01-one-agent/README.md.",
    ].join("\n"),
  );
}
