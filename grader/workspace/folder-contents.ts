import fs from "node:fs";
import { dirname, join } from "node:path";
import { digestOf, listFiles } from "../files.ts";

/** A digest for each file or link, by path within the folder. */
export type Contents = Map<string, string>;

/** Every byte counts here, and so do hidden files. A missing folder has no contents. */
export function contentsOf(dir: string): Contents {
  const entries = listFiles(dir, () => false).map((path): [string, string] => {
    const file = join(dir, path);
    return [path, isLink(file) ? `link ${fs.readlinkSync(file)}` : digestOf(fs.readFileSync(file))];
  });
  return new Map(entries);
}

function isLink(path: string): boolean {
  return fs.lstatSync(path).isSymbolicLink();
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
    const [source, target] = [join(from, path), join(to, path)];
    fs.mkdirSync(dirname(target), { recursive: true });
    if (isLink(source)) fs.symlinkSync(fs.readlinkSync(source), target);
    else fs.copyFileSync(source, target);
  }
}

/** Removes files, and the folders that this leaves empty. `dir` stays: a shell may be in it. */
export function removePaths(paths: string[], dir: string): void {
  for (const path of paths) {
    const parts = path.split("/");
    fs.unlinkSync(join(dir, path));
    while (parts.pop() && parts.length > 0 && fs.readdirSync(join(dir, ...parts)).length === 0) {
      fs.rmdirSync(join(dir, ...parts));
    }
  }
}
