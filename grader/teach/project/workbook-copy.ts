// The workbook is on no registry, so a project and an autograder each carry a copy of it.
import manifest from "../../../package.json" with { type: "json" };
import { EXTRAS, stepOfPath } from "../../course/course.ts";
import { type Files, inFolder, jsonFile, readFiles } from "../../files.ts";
import { IS_HANDOUT, PACKAGE_ROOT, REFERENCE_ROOT, STAND_INS_FOLDER } from "../../paths.ts";

/** A copy has the stubs in their archive, and gets either the solutions or stand-ins. */
const COURSE_FOLDERS = ["steps", "solutions", STAND_INS_FOLDER];

/** What an editor needs for the steps: types, and the checks as tests. */
const EDITOR_PACKAGES = ["@types/node", "@types/pg", "typescript", "vitest"] as const;

export const editorPackages: Record<string, string> = Object.fromEntries(
  EDITOR_PACKAGES.map((name) => [name, manifest.devDependencies[name]]),
);

/** A whole workbook, which can itself make projects and update them. */
export async function workbookCopy({ isHandout }: { isHandout: boolean }): Promise<Files> {
  const shared = manifest.files.filter((path) => !COURSE_FOLDERS.includes(path));
  const answersFolder = isHandout ? STAND_INS_FOLDER : "solutions";
  const answers = isHandout && !IS_HANDOUT ? await standIns() : readFiles(REFERENCE_ROOT);
  return new Map([
    ["package.json", copyManifest([...shared, answersFolder])],
    ...shared.flatMap((path) => [...readFiles(PACKAGE_ROOT, path)]),
    ...inFolder(answersFolder, answers),
  ]);
}

function copyManifest(files: string[]): Buffer {
  const { name, version, description, type, engines, bin, dependencies } = manifest;
  const devDependencies = editorPackages;
  return jsonFile({
    name,
    version,
    description,
    type,
    engines,
    bin,
    files,
    dependencies,
    devDependencies,
  });
}

/** The solutions without their types, comments and names. No step imports an extra, so those stay out. */
async function standIns(): Promise<Files> {
  const { transform } = await import("esbuild");
  const files: Files = new Map();
  for (const [path, source] of readFiles(REFERENCE_ROOT)) {
    const step = stepOfPath(path);
    if (!step || EXTRAS.includes(step) || !path.endsWith(".ts")) continue;
    const { code } = await transform(source, {
      loader: "ts",
      format: "esm",
      target: "node20",
      minify: true,
      legalComments: "none",
    });
    files.set(path.replace(/\.ts$/, ".js"), Buffer.from(code));
  }
  return files;
}
