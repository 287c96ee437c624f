import { createHash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { stepOfPath, stepsBefore } from "../../course/course.ts";
import { listFiles } from "../../files.ts";
import type { Suite } from "./suite.ts";

const IMPORTABLE = /\.(m?[jt]s|json)$/;

export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

/** Changes when any file that the desk could import does. */
export function codeVersionOf({ desk: { step, view }, yardsticks }: Suite): string {
  const steps = [...stepsBefore(step), step];
  const ignored = yardsticks.map(realPathOf);
  const paths = listFiles(view.root).filter((path) => {
    const owner = stepOfPath(path);
    const isSeen = IMPORTABLE.test(path) && (!owner || steps.includes(owner));
    return isSeen && !ignored.includes(join(view.root, path));
  });
  return hashOf(paths.map((path) => [path, readFileSync(join(view.root, path), "utf8")]));
}

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
