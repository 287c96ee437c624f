import { statSync } from "node:fs";
import { join } from "node:path";
import { listFiles } from "../files.ts";

/** When each file was last changed, by path. */
type Stamps = Map<string, string>;

/** Undefined when files are being moved about meanwhile. */
export function stampsIn(root: string): Stamps | undefined {
  try {
    const entries = listFiles(root, isOutOfReach).map((path): [string, string] => {
      const stats = statSync(join(root, path), { throwIfNoEntry: false });
      return [path, `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`];
    });
    return new Map(entries);
  } catch {
    return undefined;
  }
}

export function isOutOfReach(name: string): boolean {
  return name === "node_modules" || name === ".git";
}
