import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { folderOf, stepOfPath } from "../../course/course.ts";
import { type Files, listFiles } from "../../files.ts";
import { pathWithin } from "../../protocol/module-view.ts";

export const CODE = /\.[cm]?[jt]s$/;

/** A module's files without its lessons, and the links that lead to no file of the module. */
export function learnerFiles(root: string): { files: Files; links: string[] } {
  const files: Files = new Map();
  const links: string[] = [];
  for (const path of listFiles(root)) {
    const step = stepOfPath(path);
    if (step && path === `${folderOf(step)}/README.md`) continue;
    const file = join(root, path);
    const isInside = existsSync(file) && pathWithin(root, realpathSync(file)) !== undefined;
    if (isInside && statSync(file).isFile()) files.set(path, readFileSync(file));
    else links.push(path);
  }
  return { files, links };
}

export function isUnfinished(path: string, content: Buffer): boolean {
  return CODE.test(path) && /new Error\(\s*["'`]TODO/.test(String(content));
}
