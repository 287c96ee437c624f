import { existsSync } from "node:fs";
import { Option } from "commander";
import type { Step } from "../course/course.ts";
import { pristineBinaries, pristineFiles } from "../course/stubs.ts";
import { digestOf, type Files, writeFile } from "../files.ts";
import { type LearnerModule, resolveModule } from "../runner/learner-module.ts";
import { statePath } from "../workspace/stored-file.ts";
import { existingPath } from "./options.ts";

export function labOption(): Option {
  return new Option("--lab <dir>", "a lab of your own, whose solution answers").argParser(
    existingPath,
  );
}

/** Adds an author's lab to the course, and gives its stub with its solution laid over it. */
export async function openSolvedLab(dir: string): Promise<{ step: Step; files: Files }> {
  const { lab, solution } = await (await import("../teach/labs/open-lab.ts")).openLab(dir);
  const { step } = lab;
  const stubs = [...pristineFiles(step)].map(([path, text]) => [path, Buffer.from(text)] as const);
  return { step, files: new Map([...stubs, ...pristineBinaries(step), ...solution]) };
}

/** A copy that may be edited. It is named after its content, so that no later copy overwrites it. */
export async function copyOfSolvedLab(dir: string): Promise<{ step: Step; module: LearnerModule }> {
  const { step, files } = await openSolvedLab(dir);
  const digest = digestOf(
    JSON.stringify([...files].map(([path, bytes]) => [path, digestOf(bytes)])),
  );
  const root = statePath("labs", `${step.id}-${digest.slice(0, 8)}`);
  if (!existsSync(root)) for (const [path, bytes] of files) writeFile(root, path, bytes);
  return { step, module: resolveModule(root) };
}
