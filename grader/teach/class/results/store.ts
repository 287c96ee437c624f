// The copies of the learners' work in a results folder, and the verdicts that each got.
import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { UsageError } from "../../../errors.ts";
import { type Files, listFiles, writeFile } from "../../../files.ts";
import type { Verdicts } from "../../marks/examiner.ts";
import type { MarkedReport } from "../../marks/marks.ts";
import { digestOfFiles } from "../../submission/read-work.ts";
import type { WorkStore } from "../attempts/attempt.ts";
import { hashOf } from "../attempts/hash.ts";

const [WORK, SAVED] = ["work", "saved"];

export interface SavedVerdicts extends Verdicts {
  /** The digest of all that they rest on beside the work. */
  setting?: string;
}

/** By owner too, so that a copy of a classmate's work is graded for itself. */
export function verdictsKey(ownerId: string, work: string): string {
  return hashOf(JSON.stringify([ownerId, work]));
}

export class Store implements WorkStore {
  constructor(readonly dir: string) {}

  work(digest: string): Files {
    const file = join(this.dir, WORK, digest);
    try {
      const files: [string, string][] = JSON.parse(String(gunzipSync(fs.readFileSync(file))));
      return new Map(files.map(([path, bytes]) => [path, Buffer.from(bytes, "base64")]));
    } catch {
      throw new UsageError(
        `${file}, a copy of a learner's work, is missing or damaged. Run \`class\` on the download that it came from.`,
      );
    }
  }

  putWork(files: Files): string {
    const digest = digestOfFiles(files);
    const encoded = [...files].map(([path, bytes]) => [path, bytes.toString("base64")]);
    writeFile(this.dir, join(WORK, digest), gzipSync(JSON.stringify(encoded)));
    return digest;
  }

  /** What was saved under this key, unless it is missing or damaged. */
  saved<Value extends SavedVerdicts | MarkedReport>(key: string): Value | undefined {
    try {
      const { hash, value } = JSON.parse(fs.readFileSync(join(this.dir, SAVED, key), "utf8"));
      return hash === hashOf(JSON.stringify(value)) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  save(key: string, value: SavedVerdicts | MarkedReport): void {
    const hash = hashOf(JSON.stringify(value));
    writeFile(this.dir, join(SAVED, key), Buffer.from(JSON.stringify({ hash, value })));
  }

  /** Removes all the work and verdicts but those with these digests and keys. */
  keepOnly(names: Set<string | undefined>): void {
    for (const folder of [WORK, SAVED]) {
      for (const name of listFiles(join(this.dir, folder), () => false)) {
        if (!names.has(name)) fs.rmSync(join(this.dir, folder, name));
      }
    }
  }
}
