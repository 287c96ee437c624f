import { createReadStream } from "node:fs";
import { lstat, readdir, readlink, stat } from "node:fs/promises";
import { posix, sep } from "node:path";
import { type Entry, isLeftOut, nameText } from "./entry.ts";
import { refuseOver } from "./limits.ts";
import { Refusal } from "./refusal.ts";

/** A file by itself, or the files and links below a folder. No link within it is followed. */
export async function listPath(top: Buffer, name: string): Promise<Entry[]> {
  const stats = await stat(top).catch(cannotRead(name));
  if (!stats.isDirectory()) return stats.isFile() ? [diskEntry(top, name, stats.size)] : [];

  const entries: Entry[] = [];
  const folders = [{ path: "", file: top }];
  for (const folder of folders) {
    const children = await childrenOf(folder.file).catch(cannotRead(folder.path || name));
    for (const { name, file } of children) {
      const path = posix.join(folder.path, name);
      const stats = await lstat(file).catch(cannotRead(path));
      const isLink = stats.isSymbolicLink();
      if (stats.isDirectory()) folders.push({ path, file });
      else if (isLink || stats.isFile()) entries.push(diskEntry(file, path, stats.size, isLink));
      refuseOver("listedFiles", entries.length + folders.length);
    }
  }
  return entries;
}

/** By bytes, which `listFiles` cannot do: a name from another system need not be UTF-8. */
export async function childrenOf(dir: Buffer): Promise<{ name: string; file: Buffer }[]> {
  return (await readdir(dir, "buffer"))
    .map((name) => ({ name: nameText(name), file: Buffer.concat([dir, Buffer.from(sep), name]) }))
    .filter(({ name }) => !isLeftOut(name));
}

function diskEntry(file: Buffer, path: string, size: number, isLink = false): Entry {
  async function* read(): AsyncIterable<Buffer> {
    try {
      yield* isLink ? [await readlink(file, "buffer")] : createReadStream(file);
    } catch (error) {
      cannotRead(path)(error as NodeJS.ErrnoException);
    }
  }
  return { path, size, isLink, file, read };
}

function cannotRead(what: string): (error: NodeJS.ErrnoException) => never {
  return ({ code }) => {
    throw new Refusal("unreadable", `${what} cannot be read (${code}).`);
  };
}
