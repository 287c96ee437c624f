import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Where the workbook is installed. The learner's project may be elsewhere. */
export const PACKAGE_ROOT = resolve(fileURLToPath(new URL("..", import.meta.url)));

/** Where a project made by `init` keeps its copy of the workbook. */
export const COPY_FOLDER = "workbook";

/** A handout's copy has this in place of `solutions/`: the same answers, as minified JavaScript. */
export const STAND_INS_FOLDER = "stand-ins";

/** Where a project keeps the desks of drills and exams. */
export const PRACTICE_FOLDER = "practice";

export const IS_HANDOUT = existsSync(join(PACKAGE_ROOT, STAND_INS_FOLDER));

/** The answers that stand in for earlier steps. To show one to a learner, use `solutionsRoot`. */
export const REFERENCE_ROOT = join(PACKAGE_ROOT, IS_HANDOUT ? STAND_INS_FOLDER : "solutions");

/** The solutions' source. A handout has none, whichever copy of the workbook is run in it. */
export function solutionsRoot(): string | undefined {
  const inHandout = existsSync(join(projectRoot(), COPY_FOLDER, STAND_INS_FOLDER));
  return IS_HANDOUT || inHandout ? undefined : REFERENCE_ROOT;
}

/** Where the user typed the command. pnpm and npm move to the package's folder to run a script. */
export function callerDir(): string {
  const runByOurScript = process.env.npm_lifecycle_script?.includes("agents-workbook");
  return (runByOurScript && process.env.INIT_CWD) || process.cwd();
}

/** The nearest folder at or above the working directory that holds `steps/`, else that directory. */
export function projectRoot(): string {
  for (let dir = process.cwd(); dir !== dirname(dir); dir = dirname(dir)) {
    if (existsSync(join(dir, "steps"))) return dir;
  }
  return process.cwd();
}
