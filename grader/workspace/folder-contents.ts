import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";

/** A digest for each file or link, by path within the folder. */
export type Contents = Map<string, string>;

/** Every byte counts here, and so do hidden files. A missing folder has no contents. */
export function contentsOf(dir: string, prefix = ""): Contents {
  if (!fs.existsSync(dir)) return new Map();
  return new Map(
    fs.readdirSync(dir, { withFileTypes: true }).flatMap((entry): [string, string][] => {
      const path = join(dir, entry.name);
      if (entry.isDirectory()) return [...contentsOf(path, `${prefix}${entry.name}/`)];
      if (entry.isSymbolicLink()) return [[prefix + entry.name, `link ${fs.readlinkSync(path)}`]];
      return entry.isFile() ? [[prefix + entry.name, digestOf(fs.readFileSync(path))]] : [];
    }),
  );
}

export function digestOf(content: Buffer | string): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The paths at which two folders differ. */
export function differences(one: Contents, other: Contents): string[] {
  const paths = new Set([...one.keys(), ...other.keys()]);
  return [...paths].filter((path) => one.get(path) !== other.get(path)).sort();
}

export function isSame(one: Contents, other: Contents): boolean {
  return differences(one, other).length === 0;
}

/** Copies a link as a link. */
export function copyPaths(paths: Iterable<string>, from: string, to: string): void {
  for (const path of paths) {
    fs.cpSync(join(from, path), join(to, path), { recursive: true, verbatimSymlinks: true });
  }
}

/** Removes files, and the folders that this leaves empty. `dir` stays: a shell may be in it. */
export function removePaths(paths: string[], dir: string): void {
  for (const path of paths) {
    const parts = path.split("/");
    fs.rmSync(join(dir, path));
    while (parts.pop() && parts.length > 0 && fs.readdirSync(join(dir, ...parts)).length === 0) {
      fs.rmdirSync(join(dir, ...parts));
    }
  }
}
