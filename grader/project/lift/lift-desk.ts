import { join, resolve } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import { labelOf } from "../../course/course.ts";
import { LEARNER_PACKAGES } from "../../course/packages.ts";
import { UsageError } from "../../errors.ts";
import { type Files, inFolder, jsonFile, readFiles } from "../../files.ts";
import { callerDir, PACKAGE_ROOT } from "../../paths.ts";
import { indent } from "../../report/text.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { refuseUnlessEmpty, writeAll } from "../new-folder.ts";
import { templateFiles } from "../templates.ts";
import { deskFiles } from "./desk-files.ts";
import { importedFiles } from "./imported-files.ts";

const PINS: Record<string, string> = { ...manifest.dependencies, ...manifest.devDependencies };
const TOOLS = ["@types/node", "@types/pg", "typescript", "vitest"];
const TESTING_LIBRARY = ["openai/testing/index.ts", "openai/testing/vitest.ts"];
const DESK = "desk";
/** The testing lab's small desk gives way to the real one. */
const DESK_UNDER_TEST = "extras/testing/desk.ts";

/** Writes a project that needs nothing of the workbook's. The module is only read. */
export async function liftDesk(dir: string, moduleFlag?: string): Promise<void> {
  if (dir.trim() === "")
    throw new UsageError("The folder's name is empty. Name a new or empty folder.");
  const root = resolve(callerDir(), dir);
  const module = resolveModule(moduleFlag);
  refuseUnlessEmpty(root);

  const template = templateFiles("lift");
  const realDesk = template.get(`${DESK}/${DESK_UNDER_TEST}`) as Buffer;
  const desk = await deskFiles(module.root, new Map([[DESK_UNDER_TEST, realDesk]]));
  const library = importedFiles(readFiles(join(PACKAGE_ROOT, "fixtures")), TESTING_LIBRARY);
  const files: Files = new Map([
    ["package.json", projectManifest(library)],
    ...template,
    ...inFolder(DESK, desk.files),
    ...inFolder("vendor", library),
  ]);
  writeAll(root, files, "a project");

  const unfinished = [...desk.files].filter(([, content]) => content.includes('new Error("TODO'));
  const notes = [
    `Lifted the desk in ${module.label} into ${dir}.`,
    desk.standIns.length > 0 &&
      `The reference solution stands in for what you have not started: ${desk.standIns.map(labelOf).join(", ")}.`,
    unfinished.length > 0 &&
      `These files still throw a TODO: ${unfinished.map(([path]) => `${DESK}/${path}`).join(", ")}.`,
    "In that folder, run `npm install` and `npm test`. Its README.md says how to start the server.",
  ];
  console.log(notes.flatMap((note) => (note ? [indent(0, note)] : [])).join("\n"));
}

function projectManifest(library: Files): Buffer {
  const pinned = (names: string[]): Record<string, string | undefined> =>
    Object.fromEntries([...new Set(names)].sort().map((name) => [name, PINS[name]]));
  const source = [...library.values()].join("\n");
  const forLibrary = Object.keys(PINS).filter(
    (name) =>
      new RegExp(`(from |import\\()"${name}["/]`).test(source) && !LEARNER_PACKAGES.includes(name),
  );
  return jsonFile({
    name: "support-desk",
    private: true,
    type: "module",
    engines: manifest.engines,
    scripts: {
      start: "node --import tsx src/main.ts",
      migrate: "tsx scripts/migrate.ts",
      demo: "tsx scripts/demo.ts",
      "upload-docs": "tsx scripts/upload-docs.ts",
      test: "vitest run",
      typecheck: "tsc",
    },
    dependencies: pinned([...LEARNER_PACKAGES, "tsx"]),
    devDependencies: pinned([...TOOLS, ...forLibrary]),
  });
}
