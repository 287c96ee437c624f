import { basename, join, posix, relative, sep } from "node:path";
import { LEARNER_PACKAGES } from "../course/packages.ts";
import { UsageError } from "../errors.ts";
import { type Files, jsonFile } from "../files.ts";
import { PACKAGE_ROOT } from "../paths.ts";
import { packageFolder } from "../runner/build/current-build.ts";
import { LAB_ID } from "../teach/labs/lab-checks.ts";
import { refuseTakenName } from "../teach/labs/open-lab.ts";
import { refuseUnlessEmpty, writeAll } from "./new-folder.ts";
import { templateFiles } from "./templates.ts";

/** Writes a small lab that works, for its author to change. The folder's name is its id. */
export function scaffoldLab(dir: string): string {
  const id = basename(dir);
  if (!LAB_ID.test(id)) {
    throw new UsageError(
      `The folder's name is the lab's id, so it must be in lower case with hyphens, such as order-tracking. "${id}" is not.`,
    );
  }
  refuseTakenName(id);
  refuseUnlessEmpty(dir);
  const title = id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
  const files = templateFiles("lab", { id, title });
  files.set("tsconfig.json", editorConfig(dir, files));
  writeAll(dir, files, "a lab");
  return id;
}

/** Gives an editor the types of the kit and the SDK, from this workbook, with nothing to install. */
function editorConfig(dir: string, files: Files): Buffer {
  const pathTo = (target: string): string => relative(dir, target).replaceAll(sep, "/");
  const packages = [...LEARNER_PACKAGES, "msw"].map((name) => [
    name,
    [pathTo(packageFolder(`@types/${name}`) ?? packageFolder(name) ?? "")],
  ]);
  const project = JSON.parse(String(templateFiles("project").get("tsconfig.json")));
  const compilerOptions = {
    ...project.compilerOptions,
    // An answer holds only the files that it changes, and imports the rest from those below it.
    rootDirs: [...new Set([...files.keys()].map(posix.dirname))].filter((folder) => folder !== "."),
    typeRoots: [pathTo(join(packageFolder("@types/node") ?? dir, ".."))],
    paths: {
      "agents-workbook/kit": [pathTo(join(PACKAGE_ROOT, "grader/toolbox/public-kit.ts"))],
      ...Object.fromEntries(packages),
    },
  };
  return jsonFile({ compilerOptions });
}
