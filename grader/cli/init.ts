import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { CORE_STEPS, folderOf, type Step } from "../course/course.ts";
import { UsageError } from "../errors.ts";
import { callerDir, IS_HANDOUT, PACKAGE_ROOT } from "../paths.ts";

interface InitOptions {
  solutions: boolean;
  course?: string;
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("lay out a learner's project")
    .argument("<dir>", "a new or empty folder")
    .option("--no-solutions", "make a handout, whose stand-ins are minified JavaScript")
    .addOption(new Option("--course <file>", "make a handout of just this course's steps and labs"))
    .action(init);
}

async function init(dir: string, options: InitOptions): Promise<void> {
  if (dir.trim() === "")
    throw new UsageError("The folder's name is empty. Name a new or empty folder.");
  const { createProject } = await import("../project/handout/create-project.ts");
  const { courseIn } = await import("../project/handout/packed-course.ts");
  const { readCourseFile } = await import("../teach/marks/course-file.ts");
  const course = await (options.course === undefined
    ? courseIn(PACKAGE_ROOT)
    : readCourseFile(options.course));
  const isHandout = IS_HANDOUT || !options.solutions || course !== undefined;
  await createProject(resolve(callerDir(), dir), { isHandout, course });
  const first = (course?.steps[0]?.step ?? CORE_STEPS[0]) as Step;
  console.log(
    [
      `Made ${isHandout ? "a handout, with no solutions," : "a project"} in ${dir}. To begin:`,
      "",
      `  cd ${/^[\w./\\:-]+$/.test(dir) ? dir : `"${dir}"`}`,
      "  npx -y pnpm grade",
      "",
      "The first run installs the packages, and is quiet for about 20 seconds.",
      `The first lesson is steps/${folderOf(first)}/README.md.`,
    ].join("\n"),
  );
}
