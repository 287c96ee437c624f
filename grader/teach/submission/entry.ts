import { isUtf8 } from "node:buffer";
import { isLitter } from "../../files.ts";

/** A file or a link in a submission, whether that is a folder or an archive. */
export interface Entry {
  /** From the top of the submission, with forward slashes. */
  path: string;
  size: number;
  isLink: boolean;
  /** Where it is on disk, unless it is in an archive. As bytes, since a name need not be UTF-8. */
  file?: Buffer;
  /** Higher for a later upload, where the platform tells. */
  upload?: number;
  /** A file's bytes, or the path that a link points to. */
  read(): AsyncIterable<Buffer>;
}

/** Litter, and what starts with a dot: backups, settings and keys. It is never looked into. */
export function isLeftOut(name: string): boolean {
  return name.startsWith(".") || isLitter(name);
}

export function isCode(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** An archive of a kind that is not read. */
export function isOtherArchive(name: string): boolean {
  return /\.(7z|rar|tar|tgz|gz|bz2|xz|zst)$/i.test(name);
}

/** Latin-1 gives every byte a character, so names that differ on disk still differ as text. */
export function nameText(name: Buffer): string {
  return name.toString(isUtf8(name) ? "utf8" : "latin1");
}

/** The entries below a folder, by their paths within it. `folder` is "" or ends in a slash. */
export function entriesIn(folder: string, entries: Entry[]): Entry[] {
  return entries
    .filter(({ path }) => path.startsWith(folder))
    .map((entry) => ({ ...entry, path: entry.path.slice(folder.length) }));
}
