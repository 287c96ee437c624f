import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  contractPathsOf,
  currentCourse,
  folderOf,
  setCurrentCourse,
  withOwnLab,
} from "../../course/course.ts";
import type { OwnLab } from "../../course/own-lab.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { type Files, inFolder, readFiles } from "../../files.ts";
import { readPackedLab } from "../../workspace/handout-course.ts";
import { stepsNeededBy } from "../submission/compiled-reference.ts";
import { CHECKS_FILE, compileChecks, describeChecks } from "./lab-checks.ts";

export interface OpenLab {
  lab: OwnLab;
  /** By path within steps/. A packed lab has none. */
  solution: Files;
}

/** Reads an instructor's lab, from its folder or as a handout holds it, and adds it to the course. */
export async function openLab(path: string): Promise<OpenLab> {
  try {
    const isPacked = path.endsWith(".json") && statSync(path).isFile();
    const opened = isPacked
      ? { lab: readPackedLab(path), solution: new Map() }
      : await readFolder(path);
    refuseTakenName(opened.lab.step.id);
    setCurrentCourse(withOwnLab(currentCourse(), opened.lab));
    return opened;
  } catch (error) {
    throw new UsageError(`The lab ${path} cannot be used.\n${messageOf(error)}`);
  }
}

export function refuseTakenName(id: string): void {
  const names = currentCourse()
    .steps.filter((step) => !currentCourse().ownLabs.has(step.id))
    .map((step) => step.id.replace(/^\d+-/, ""));
  if (![...names, "extras"].includes(id)) return;
  throw new UsageError(`The workbook has a step called "${id}". Give the lab another id.`);
}

async function readFolder(dir: string): Promise<OpenLab> {
  if (!existsSync(join(dir, CHECKS_FILE))) {
    throw new Error(`It has no ${CHECKS_FILE}. To make a lab: pnpm lab scaffold DIR`);
  }
  const code = await compileChecks(dir);
  const { step, checks } = await describeChecks(code);
  const [stubFiles, solution] = ["stub", "solution"].map((name) =>
    inFolder(folderOf(step), readFiles(join(dir, name))),
  ) as [Files, Files];
  const missing = [...contractPathsOf(step), `${folderOf(step)}/README.md`].find(
    (path) => !stubFiles.has(path),
  );
  if (missing) throw new Error(`stub/ has no ${missing.slice(folderOf(step).length + 1)}.`);

  const stubs = Object.fromEntries(
    [...stubFiles].map(([path, bytes]) => [path, textOf(path, bytes)]),
  );
  const buildsOn = stepsNeededBy([...Object.values(stubs), ...[...solution.values()].map(String)]);
  return { lab: { step: { ...step, buildsOn }, checks, code, stubs }, solution };
}

function textOf(path: string, bytes: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new Error(`${path} is not UTF-8 text, and stub/ can hold nothing else.`);
  }
}
