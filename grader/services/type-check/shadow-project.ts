import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { currentCourse } from "../../course/course.ts";
import { LEARNER_PACKAGES, packagesOf } from "../../course/packages.ts";
import { COPY_FOLDER, PACKAGE_ROOT, projectRoot, STAND_INS_FOLDER } from "../../paths.ts";
import { packageFolder } from "../../runner/build/current-build.ts";
import { makeOwnTempDir } from "../../temp-dirs.ts";

const PROJECT_CONFIG = join(PACKAGE_ROOT, "templates", "project", "tsconfig.json.template");

/**
 * Makes a folder in which `steps` is a link to a module, beside the workbook's own packages. So a
 * module has the same types wherever it lies, and a clone's other sources are never loaded.
 */
export function makeShadowProject(moduleRoot: string): string {
  const dir = makeOwnTempDir("types");
  const link = (target: string, path: string): void => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    // On Windows a junction needs no special rights.
    symlinkSync(realpathSync(target), join(dir, path), "junction");
  };
  link(moduleRoot, "steps");
  // A handout may lack earlier steps, whose types then come from its stand-ins.
  const standIns = join(COPY_FOLDER, STAND_INS_FOLDER);
  if (existsSync(join(projectRoot(), standIns))) link(join(projectRoot(), standIns), standIns);
  const allowed = currentCourse().steps.flatMap(({ id }) => packagesOf(id));
  const names = allowed.map((path) => path.split("/", path.startsWith("@") ? 2 : 1).join("/"));
  for (const name of new Set([...names, "@types/node", "@types/pg", "vitest"])) {
    const folder = name === manifest.name ? PACKAGE_ROOT : packageFolder(name);
    if (folder) link(folder, join("node_modules", name));
  }
  const dependencies = Object.fromEntries(LEARNER_PACKAGES.map((name) => [name, "*"]));
  writeFileSync(join(dir, "package.json"), JSON.stringify({ type: "module", dependencies }));
  // The config finds the testing library's types in a project's copy of the workbook.
  for (const folder of ["fixtures", "grader"])
    link(join(PACKAGE_ROOT, folder), join(COPY_FOLDER, folder));
  const config = { ...JSON.parse(readFileSync(PROJECT_CONFIG, "utf8")), include: ["steps"] };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(config));
  return dir;
}
