import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { currentCourse, folderOf } from "../course/course.ts";
import { UsageError } from "../errors.ts";
import { callerDir, projectRoot, solutionsRoot } from "../paths.ts";
import { pathWithin } from "../protocol/module-view.ts";

/** A folder of answers, laid out like `steps/`. */
export interface LearnerModule {
  /** As the report names it. */
  name: string;
  /** Its real path. */
  root: string;
  /** What messages put before the paths of its files. */
  label: string;
}

const VALID =
  "A module is `steps` (or `lab`), `solutions` (or `solution`), or the path of a folder laid out like steps/.";

export const NO_SOLUTIONS =
  "This project is a handout, and has no solutions. For help with a step: pnpm lab hint";

/** The module that `--module` names, else LAB_MODULE, else the learner's steps. */
export function resolveModule(flag?: string): LearnerModule {
  const given = flag ?? (process.env.LAB_MODULE?.trim() || "steps");
  if (given === "steps" || given === "lab") {
    const missing = `There is no steps/ folder in or above ${process.cwd()}. To make a project: agents-workbook init DIR`;
    return moduleAt("steps", join(projectRoot(), "steps"), missing);
  }
  if (given === "solutions" || given === "solution") {
    const root = solutionsRoot();
    if (!root) throw new UsageError(NO_SOLUTIONS);
    return moduleAt("solutions", root, `There are no solutions: ${root} is missing.`);
  }
  const dir = resolve(callerDir(), given);
  if (given === "") throw new UsageError(`--module is empty. ${VALID}`);
  const module = moduleAt(
    given,
    dir,
    `There is no module "${given}": ${dir} is not a folder.\n${VALID}`,
  );
  if (!holdsSteps(dir) && holdsSteps(join(dir, "steps"))) {
    throw new UsageError(
      `"${given}" is a whole project. Name its steps: --module ${join(given, "steps")}`,
    );
  }
  return module;
}

function moduleAt(name: string, dir: string, missing: string): LearnerModule {
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(missing);
  return { name, root: realpathSync(dir), label: (pathWithin(callerDir(), dir) ?? dir) || "." };
}

function holdsSteps(dir: string): boolean {
  return currentCourse().steps.some((step) => existsSync(join(dir, folderOf(step))));
}
