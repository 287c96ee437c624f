import { readdirSync } from "node:fs";
import { join } from "node:path";
import { contractPathsOf, folderOf, type Step } from "./course.ts";
import { readSource } from "./source-text.ts";
import { pristineFiles, releasedTexts } from "./stubs.ts";
import { transform } from "./transform.ts";

export type StepState = "missing" | "untouched" | "started";

/** Whether there is work in a step. Formatting and comments are not work here. */
export async function stateOf(step: Step, moduleRoot: string): Promise<StepState> {
  if (!holdsCode(moduleRoot, folderOf(step))) return "missing";
  const handedOut = [...pristineFiles(step).keys()].filter((path) => path.endsWith(".ts"));
  for (const path of new Set([...contractPathsOf(step), ...handedOut])) {
    if (!(await isUntouched(moduleRoot, path))) return "started";
  }
  return "untouched";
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

export async function isUntouched(root: string, path: string): Promise<boolean> {
  try {
    const released = releasedTexts(path);
    const text = readSource(join(root, path));
    if (released.includes(text)) return true;
    // No formatter removes every one of a stub's TODOs, and this saves starting the compiler.
    if (!text.includes("TODO") && released.every((stub) => stub.includes('"TODO'))) return false;
    return (await Promise.all(released.map(normalise))).includes(await normalise(text));
  } catch {
    // Deleted or no longer parsing: the learner has been here, and the loader will say what is wrong.
    return false;
  }
}

async function normalise(source: string): Promise<string> {
  const { code } = await transform(source, {
    loader: "ts",
    minifyWhitespace: true,
    legalComments: "none",
  });
  // Formatters sort and merge imports.
  return code.replace(/import(?:[^"();]*from)?"[^"]*";|export\{\};/g, "").trim();
}
