import { CORE_STEPS, labsBefore, type Step, stepOfPath } from "../../course/course.ts";
import { BUILT_IN_LABS } from "../../course/labs/index.ts";
import { transform } from "../../course/transform.ts";
import { type Files, readFiles } from "../../files.ts";
import { REFERENCE_ROOT } from "../../paths.ts";

/** How many of the numbered steps a lab builds on: up to the last whose folder its texts name. */
export function stepsNeededBy(texts: string[]): number {
  return CORE_STEPS.findLastIndex(({ id }) => texts.some((text) => text.includes(`${id}/`))) + 1;
}

/** The solutions without their types, comments and names. Of the labs, only what other labs import. */
export async function standInFiles(): Promise<Files> {
  const files: Files = new Map();
  for (const [path, source] of readFiles(REFERENCE_ROOT)) {
    const step = stepOfPath(path);
    if (!step || !isImportable(step, path) || path.endsWith(".md")) continue;
    if (/(?<!\.d)\.ts$/.test(path)) files.set(path.replace(/\.ts$/, ".js"), await minified(source));
    else files.set(path, source);
  }
  return files;
}

function isImportable(step: Step, path: string): boolean {
  if (step.core) return true;
  if (!BUILT_IN_LABS.flatMap(labsBefore).includes(step)) return false;
  const { addedFiles } = step;
  return (
    !addedFiles || [...addedFiles, "types.ts", "types.js"].some((name) => path.endsWith(`/${name}`))
  );
}

export async function minified(source: Buffer): Promise<Buffer> {
  const { code } = await transform(String(source), {
    loader: "ts",
    format: "esm",
    target: "node20",
    minify: true,
    legalComments: "none",
  });
  return Buffer.from(code);
}

/** The parts of checks that hold right answers. A course's handout has these as it has stand-ins. */
export const PRACTICE_DESKS = BUILT_IN_LABS.flatMap(({ id, answersInChecks = [] }) =>
  answersInChecks.map((name) => `grader/checks/${id}/${name}`),
);
