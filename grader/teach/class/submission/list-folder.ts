import { createReadStream } from "node:fs";
import { lstat, readdir, readlink } from "node:fs/promises";
import { join, posix } from "node:path";
import { type Entry, isLitter } from "./entry.ts";
import { refuseOver } from "./limits.ts";
import { Refusal } from "./refusal.ts";

/** The files and links below a folder. No link is followed. */
export async function listFolder(root: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  const folders = [""];
  for (const folder of folders) {
    const names = await readdir(join(root, folder)).catch(cannotRead(folder || "The folder"));
    for (const name of names.filter((name) => !isLitter(name))) {
      const path = posix.join(folder, name);
      const file = join(root, path);
      const stats = await lstat(file).catch(cannotRead(path));
      const isLink = stats.isSymbolicLink();
      if (stats.isDirectory()) folders.push(path);
      else if (isLink || stats.isFile()) entries.push(diskEntry(file, path, stats.size, isLink));
      refuseOver("listedFiles", entries.length + folders.length);
    }
  }
  return entries;
}

export function diskEntry(file: string, path: string, size: number, isLink = false): Entry {
  async function* read(): AsyncIterable<Buffer> {
    try {
      yield* isLink ? [await readlink(file, "buffer")] : createReadStream(file);
    } catch (error) {
      cannotRead(path)(error as NodeJS.ErrnoException);
    }
  }
  return { path, size, isLink, file, read };
}

export function cannotRead(what: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new Refusal("unreadable", `${what} cannot be read (${code}).`);
  };
}
