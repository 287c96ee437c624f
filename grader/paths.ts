import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Where the workbook is installed. The learner's project may be elsewhere. */
export const PACKAGE_ROOT = resolve(fileURLToPath(new URL("..", import.meta.url)));

/** The answers that stand in for earlier steps. */
export const REFERENCE_ROOT = join(PACKAGE_ROOT, "solutions");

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
