import { resolve } from "node:path";
import type { Command } from "commander";
import { callerDir, projectRoot } from "../paths.ts";
import type { UpdateOptions } from "../project/handout/update-project.ts";

export function addUpdateCommand(program: Command): void {
  program
    .command("update")
    .description("bring this release into a project, and leave edited files alone")
    .argument("[dir]", "the project (default: the one that you are in)")
    .option("--course <file>", "hand out this course's steps and labs, as they are now")
    .option("--dry-run", "say what would change, and change nothing")
    .action(update);
}

async function update(dir: string | undefined, options: UpdateOptions): Promise<void> {
  const { updateProject } = await import("../project/handout/update-project.ts");
  const { describeUpdate } = await import("../project/handout/describe-update.ts");
  const root = dir === undefined ? projectRoot() : resolve(callerDir(), dir);
  console.log(describeUpdate(await updateProject(root, options), options));
}
