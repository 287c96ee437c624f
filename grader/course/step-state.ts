import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { contractPathsOf, folderOf, type Step } from "./course.ts";
import { readSource } from "./source-text.ts";
import { pristineFiles, releasedTexts } from "./stubs.ts";
import { lexModule, transform } from "./transform.ts";

export type StepState = "missing" | "untouched" | "started";

/** Whether there is work in a step. Formatting and comments are not work here. */
export async function stateOf(step: Step, moduleRoot: string): Promise<StepState> {
  if (!holdsCode(moduleRoot, folderOf(step))) return "missing";
  for (const path of stubPathsOf(step)) {
    const mayBeAbsent = addedPathsOf(step).includes(path) && !existsSync(join(moduleRoot, path));
    if (!mayBeAbsent && !(await isUntouched(moduleRoot, path))) return "started";
  }
  return (await replacedStubsOf(step, moduleRoot)).length > 0 ? "started" : "untouched";
}

/** Whether a later step can run on the learner's own work in this one. */
export async function isReadyToImport(step: Step, root: string): Promise<boolean> {
  for (const stub of addedPathsOf(step)) {
    const path = await answerFileOf(root, stub);
    if (!existsSync(join(root, path)) || (await isUntouched(root, path, stub))) return false;
  }
  return (await stateOf(step, root)) === "started";
}

function addedPathsOf(step: Step): string[] {
  return (step.addedFiles ?? []).map((name) => `${folderOf(step)}/${name}`);
}

/** The files that a step's state is read from. */
export function pathsThatStart(step: Step): string[] {
  return stubPathsOf(step).flatMap((path) => [path, ...twinsOf(path)]);
}

/** The other names that an answer in this file may have: guardrail.js for guardrail.ts. */
export function twinsOf(path: string): string[] {
  const stem = path.replace(/\.m?[jt]s$/, "");
  return [".ts", ".mts", ".js", ".mjs"]
    .map((ending) => stem + ending)
    .filter((twin) => twin !== path);
}

/** The file that holds the learner's answer to a stub. An untouched stub gives way to a twin. */
export async function answerFileOf(root: string, path: string): Promise<string> {
  const twin = twinsOf(path).find((other) => existsSync(join(root, other)));
  if (!twin) return path;
  if (!existsSync(join(root, path))) return twin;
  // A twin that is the stub too came from a compiler, and not from the learner.
  const isReplaced = (await isUntouched(root, path)) && !(await isUntouched(root, twin, path));
  return isReplaced ? twin : path;
}

export async function replacedStubsOf(step: Step, root: string): Promise<string[]> {
  const paths = stubPathsOf(step);
  const answers = await Promise.all(paths.map((path) => answerFileOf(root, path)));
  return paths.filter((path) => !answers.includes(path));
}

export function stubPathsOf(step: Step): string[] {
  const handedOut = [...pristineFiles(step).keys()].filter((path) => path.endsWith(".ts"));
  return [...new Set([...contractPathsOf(step), ...handedOut])];
}

/** A folder in the wrong letter case counts, so that the loader gets to explain it. */
function holdsCode(root: string, folder: string): boolean {
  let dir = root;
  for (const part of folder.split("/")) {
    const name = namesIn(dir).find((candidate) => candidate.toLowerCase() === part);
    if (!name) return false;
    dir = join(dir, name);
  }
  return namesIn(dir).some((name) => !/^\.|\.md$/i.test(name));
}

function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir);
  } catch {
    return [];
  }
}

export async function isUntouched(root: string, path: string, stubPath = path): Promise<boolean> {
  try {
    return await isStubText(readSource(join(root, path)), stubPath);
  } catch {
    // Deleted: the learner has been here, and the loader will say what is wrong.
    return false;
  }
}

/** Whether this is some release's stub, comments and formatting aside. Code that does not parse is not. */
export async function isStubText(text: string, stubPath: string): Promise<boolean> {
  const released = releasedTexts(stubPath);
  if (released.includes(text)) return true;
  // No formatter removes every one of a stub's TODOs, and this saves starting the compiler.
  if (!text.includes("TODO") && released.every((stub) => stub.includes('"TODO'))) return false;
  const own = await normalise(text).catch(() => undefined);
  return own !== undefined && (await Promise.all(released.map(normalise))).includes(own);
}

async function normalise(source: string): Promise<string> {
  const { code } = await transform(source, {
    loader: "ts",
    minifyWhitespace: true,
    legalComments: "none",
  });
  // Formatters sort and merge imports.
  const [imports] = await lexModule(code);
  const statements = imports.filter(({ type }) => type === "static");
  return statements
    .reduceRight(
      (rest, one) => rest.slice(0, one.importStart) + rest.slice(one.importEnd + 1),
      code,
    )
    .replace("export{};", "")
    .trim();
}
