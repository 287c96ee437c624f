// The workbook is on no registry, so a project and an autograder each carry a copy of it.
import manifest from "../../../package.json" with { type: "json" };
import type { Step } from "../../course/course.ts";
import { type Files, inFolder, jsonFile, readFiles } from "../../files.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT, STAND_INS_FOLDER } from "../../paths.ts";
import { DRILLS_FOLDER } from "../../teach/drills/catalogue.ts";
import type { Scheme } from "../../teach/marks/scheme.ts";
import { rewriteImports } from "../../workspace/relative-imports.ts";
import { handedDrills } from "./handed-drills.ts";
import { standInsFor } from "./handed-stand-ins.ts";
import { packedCourse } from "./packed-course.ts";
import { trimmedTo } from "./trim-workbook.ts";

/** A copy has the stubs in their archive, gets either the solutions or stand-ins, and is used as source. */
const LEFT_OUT = ["steps", "solutions", STAND_INS_FOLDER, DRILLS_FOLDER, "dist"];

/** What an editor needs to run the checks as tests. */
export const editorPackages = { vitest: manifest.devDependencies.vitest };

export interface Edition {
  /** It has stand-ins in place of the solutions. */
  isHandout: boolean;
  /** Only a handout has one. */
  course?: Scheme;
  /** What an earlier course assigned, and the learner still has. It can still be graded. */
  earlier?: Step[];
}

/** A workbook that can itself make projects and update them. */
export async function workbookCopy({ isHandout, course, earlier = [] }: Edition): Promise<Files> {
  const shared = manifest.files.filter((path) => !LEFT_OUT.includes(path));
  const answersFolder = isHandout ? STAND_INS_FOLDER : "solutions";
  const answers = isHandout ? await standInsFor(course) : readFiles(REFERENCE_ROOT);
  const whole: Files = new Map(shared.flatMap((path) => [...readFiles(PACKAGE_ROOT, path)]));
  if (isHandout) takeTypesFromSteps(whole);
  const assigned = course?.steps.map(({ step }) => step);
  const drills = isHandout
    ? handedDrills(course?.drills ?? [])
    : readFiles(PACKAGE_ROOT, DRILLS_FOLDER);
  return new Map([
    [
      "package.json",
      copyManifest([...shared, answersFolder, ...(drills.size > 0 ? [DRILLS_FOLDER] : [])]),
    ],
    ...drills,
    ...(assigned ? await trimmedTo([...assigned, ...earlier], whole) : whole),
    ...inFolder(answersFolder, answers),
    ...(course ? packedCourse({ ...course, seed: undefined }) : []),
  ]);
}

/** A lab's contract imports its types from the solution. A handout has that same file among its steps. */
function takeTypesFromSteps(files: Files): void {
  for (const [path, content] of files) {
    if (!path.startsWith("grader/course/labs/")) continue;
    const text = rewriteImports(String(content), (from) =>
      from.replace("/solutions/", "/../steps/"),
    );
    files.set(path, Buffer.from(text));
  }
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
