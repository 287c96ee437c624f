import { createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Entry, isOtherArchive, isZip } from "./entry.ts";
import { candidateRoots } from "./find-steps.ts";
import { refuseOver } from "./limits.ts";
import { cannotRead, diskEntry, listFolder } from "./list-folder.ts";
import { type OpenZip, openZip } from "./open-zip.ts";
import { Refusal } from "./refusal.ts";

/** What one submission holds. Its entries can be read until it is closed. */
export class Contents {
  readonly #zips: OpenZip[] = [];

  constructor(private readonly scratchDir: string) {}

  /** Course platforms wrap a learner's zip in a folder, or in another zip. */
  async list(path: string): Promise<Entry[]> {
    let entries = await this.#listTop(path);
    while (candidateRoots(entries).length === 0 && entries.some(isInnerZip)) {
      const inner: Entry[][] = [];
      for (const archive of entries.filter(isInnerZip)) {
        const within = await this.#open(archive);
        inner.push(within.map((entry) => ({ ...entry, path: `${archive.path}/${entry.path}` })));
      }
      entries = [...entries.filter((entry) => !isInnerZip(entry)), ...inner.flat()];
    }
    return entries;
  }

  close(): void {
    for (const zip of this.#zips) zip.close();
  }

  async #listTop(path: string): Promise<Entry[]> {
    const name = basename(path);
    const stats = await stat(path).catch(cannotRead(name));
    if (stats.isDirectory()) return listFolder(path);
    const entry = diskEntry(path, name, stats.size);
    return stats.isFile() && !isOtherArchive(name) ? this.#open(entry) : [entry];
  }

  async #open(archive: Entry): Promise<Entry[]> {
    if (archive.size === 0) throw new Refusal("empty", `${archive.path} is an empty file.`);
    refuseOver("archives", this.#zips.length + 1);
    refuseOver("archiveBytes", archive.size);
    const file = archive.file ?? join(this.scratchDir, `inner-${this.#zips.length}.zip`);
    if (!archive.file) await pipeline(archive.read(), createWriteStream(file));
    const zip = await openZip(file, archive.path);
    this.#zips.push(zip);
    return zip.entries;
  }
}

function isInnerZip({ path, isLink }: Entry): boolean {
  return !isLink && isZip(path);
}
