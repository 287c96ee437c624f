import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Entry, isZip } from "./entry.ts";
import { candidateRoots } from "./find-steps.ts";
import { refuseOver } from "./limits.ts";
import { type OpenZip, openZip } from "./open-zip.ts";
import { Refusal } from "./refusal.ts";

/** Opens the archives of one submission. Their entries can be read until it is closed. */
export class Contents {
  readonly #zips: OpenZip[] = [];

  constructor(private readonly scratchDir: string) {}

  /** Course platforms wrap a learner's zip in a folder, or in another zip. */
  async unwrap(handedIn: Entry[]): Promise<Entry[]> {
    let entries = handedIn;
    while (candidateRoots(entries).length === 0 && entries.some(isInnerZip)) {
      const archives = entries.filter(isInnerZip).sort((a, b) => (b.upload ?? 0) - (a.upload ?? 0));
      entries = entries.filter((entry) => !isInnerZip(entry));
      for (const archive of archives) {
        const isSuperseded = (archive.upload ?? 0) < (archives[0]?.upload ?? 0);
        const within = await this.#open(archive).catch((error) => {
          // A damaged upload is the usual reason for a second one.
          if (isSuperseded && error instanceof Refusal) return [];
          throw error;
        });
        entries = entries.concat(within);
        refuseOver("listedFiles", entries.length);
      }
    }
    return entries;
  }

  close(): void {
    for (const zip of this.#zips) zip.close();
  }

  async #open({ path, size, file, upload, read }: Entry): Promise<Entry[]> {
    if (size === 0) throw new Refusal("empty", `${path} is an empty file.`);
    refuseOver("archives", this.#zips.length + 1);
    refuseOver("archiveBytes", size);
    const copy = join(this.scratchDir, `inner-${this.#zips.length}.zip`);
    if (!file) await pipeline(read(), createWriteStream(copy));
    const zip = await openZip(file ?? Buffer.from(copy), path);
    this.#zips.push(zip);
    return zip.entries.map((entry) => ({ ...entry, upload, path: `${path}/${entry.path}` }));
  }
}

function isInnerZip({ path, isLink }: Entry): boolean {
  return !isLink && isZip(path);
}
