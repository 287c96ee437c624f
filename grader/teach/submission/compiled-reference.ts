import { CORE_STEPS, folderOf, type Step, stepOfPath, stepsBefore } from "../../course/course.ts";
import { pristineFiles, releasedTexts } from "../../course/stubs.ts";
import { transform } from "../../course/transform.ts";
import { type Files, readFiles } from "../../files.ts";
import { IS_HANDOUT, REFERENCE_ROOT } from "../../paths.ts";
import type { Scheme } from "../marks/scheme.ts";

/** Comes filled in, and holds the types that every later step imports. */
export const TYPES = "02-context/context";
const NOTE = "These stand in for earlier steps while a later one is graded. They earn no marks.\n";

/** With a course, only those that its steps can import. The folder marks a handout, so it is never empty. */
export async function standInsFor(course?: Scheme): Promise<Files> {
  const count = course
    ? Math.max(...course.steps.map(({ step }) => stepsNeededFor(step)))
    : CORE_STEPS.length;
  const all = new Map(await standInFiles()).set(
    `${TYPES}.d.ts`,
    Buffer.from(releasedTexts(`${TYPES}.ts`)[0] ?? ""),
  );
  const needed = [...all].filter(([path]) =>
    CORE_STEPS.slice(0, count).includes(stepOfPath(path) as Step),
  );
  return new Map(needed).set("README.md", Buffer.from(NOTE));
}

/** How many of the numbered steps a lab builds on: up to the last whose folder its texts name. */
export function stepsNeededBy(texts: string[]): number {
  return CORE_STEPS.findLastIndex(({ id }) => texts.some((text) => text.includes(`${id}/`))) + 1;
}

function stepsNeededFor(step: Step): number {
  if (step.core || step.buildsOn !== undefined) return stepsBefore(step).length;
  const solution = [...readFiles(REFERENCE_ROOT, folderOf(step)).values()].map(String);
  return stepsNeededBy([...pristineFiles(step).values(), ...solution]);
}

/** The solutions without their types, comments and names. No step imports a lab, so those stay out. */
export async function standInFiles(): Promise<Files> {
  if (IS_HANDOUT) return readFiles(REFERENCE_ROOT);
  const files: Files = new Map();
  for (const [path, source] of readFiles(REFERENCE_ROOT)) {
    const step = stepOfPath(path);
    if (!step || !CORE_STEPS.includes(step) || path.endsWith(".md")) continue;
    if (path.endsWith(".ts")) files.set(path.replace(/\.ts$/, ".js"), await minified(source));
    else files.set(path, source);
  }
  return files;
}

async function minified(source: Buffer): Promise<Buffer> {
  const { code } = await transform(String(source), {
    loader: "ts",
    format: "esm",
    target: "node20",
    minify: true,
    legalComments: "none",
  });
  return Buffer.from(code);
}
