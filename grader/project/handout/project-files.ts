import manifest from "../../../package.json" with { type: "json" };
import {
  BUILT_IN_COURSE,
  CORE_STEPS,
  currentCourse,
  folderOf,
  labelOf,
  type Step,
  shortName,
  stepOfPath,
} from "../../course/course.ts";
import { allPristineFiles, pristineBinaries } from "../../course/stubs.ts";
import { type Files, inFolder, jsonFile, readFiles } from "../../files.ts";
import { COPY_FOLDER, PACKAGE_ROOT } from "../../paths.ts";
import { templateFiles } from "../templates.ts";
import { withManualRelinked } from "./relink.ts";
import { type Edition, editorPackages, workbookCopy } from "./workbook-copy.ts";

/** A project has these just as a clone does. */
const SHARED = [
  ".devcontainer",
  ".github/workflows/grade.yml",
  "AGENTS.md",
  "CLAUDE.md",
  "GEMINI.md",
];
const BIN = `${COPY_FOLDER}/bin/agents-workbook.js`;

/** Everything in a learner's project, as this release hands it out. */
export async function projectFiles(edition: Edition): Promise<Files> {
  const steps = edition.course?.steps.map(({ step }) => step);
  const lessons = listOf(steps ?? CORE_STEPS);
  const labs = steps
    ? "If your course assigns any labs, they are among the lessons above."
    : `The labs are optional. Each says which steps it builds on.\n\n${listOf(BUILT_IN_COURSE.labs)}`;
  const example = shortName(steps?.[0] ?? (CORE_STEPS[3] as Step));
  const isOwnCourse = steps?.every(({ id }) => currentCourse().ownLabs.has(id));
  const name = isOwnCourse ? example : "acme-support-desk";
  const title =
    edition.course?.title ??
    (isOwnCourse ? steps?.[0]?.title : undefined) ??
    "Acme Cloud's support desk";
  const files: Files = new Map([
    ["package.json", projectManifest(name)],
    ...templateFiles("project", { title, example, lessons, labs }),
    ...SHARED.flatMap((path) => [...readFiles(PACKAGE_ROOT, path)]),
    ...readFiles(PACKAGE_ROOT, "docs"),
    ...stepFiles(steps),
    ...inFolder(COPY_FOLDER, await workbookCopy(edition)),
  ]);
  return withManualRelinked(files);
}

function listOf(steps: Step[]): string {
  return steps
    .map((step) => `- [${labelOf(step)}: ${step.title}](steps/${folderOf(step)}/README.md)`)
    .join("\n");
}

/** From the archive, since `steps/` beside this workbook may hold someone's work. */
export function stepFiles(steps?: Step[]): Files {
  const texts = [...allPristineFiles()].filter(([path]) => {
    const step = stepOfPath(path);
    return steps ? step && steps.includes(step) : !currentCourse().ownLabs.has(step?.id ?? "");
  });
  const binaries = (steps ?? []).flatMap((step) => [...pristineBinaries(step)]);
  const files = [...texts, ...binaries].map(
    ([path, content]) => [path, Buffer.from(content)] as const,
  );
  return inFolder("steps", new Map(files));
}

/** The project installs the copy's packages itself, so that steps and editors see the same ones. */
function projectManifest(name: string): Buffer {
  return jsonFile({
    name,
    private: true,
    type: "module",
    engines: manifest.engines,
    bin: { "agents-workbook": BIN },
    scripts: {
      lab: `node ${BIN}`,
      grade: `node ${BIN} grade`,
      test: "vitest run",
      typecheck: "tsc",
    },
    dependencies: manifest.dependencies,
    devDependencies: editorPackages,
  });
}
