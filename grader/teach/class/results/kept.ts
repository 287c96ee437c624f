// What a results folder keeps of each learner, so that a later run needs only what is new.
import fs from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { type Files, listFiles, writeFile } from "../../../files.ts";
import { readStored, storedNames, writeStored } from "../../../workspace/stored-file.ts";
import type { Verdicts } from "../../marks/examiner.ts";
import type { MarkedReport } from "../../marks/marks.ts";
import type { RefusalKind } from "../../submission/refusal.ts";
import type { Sender } from "../download/hand-in.ts";
import type { RosterSource } from "../roster/roster.ts";
import { hashOf } from "./hash.ts";

export const RESULTS_VERSION = 2;
const [LEARNERS, WORK, SAVED, ROSTER] = ["learners", "work", "saved", "roster.json"];

export interface Kept {
  sender: Sender;
  /** The digest of the steps that were found, of which there is a copy. */
  work?: string;
  remarks?: string[];
  refusal?: { kind: RefusalKind; message: string };
  /** The key of the verdicts that the work last got. */
  verdicts?: string;
  /** The key of a report of version 1, which kept no copy of the work. */
  inherited?: string;
}

const storedLearner = z.object({
  kept: z.custom<Kept>((kept) => Boolean((kept as Partial<Kept>)?.sender)),
});
const storedRoster = z.object({ name: z.string(), bytes: z.string(), column: z.string() });

export class KeptStore {
  constructor(private readonly dir: string) {}

  all(): Kept[] {
    return storedNames(join(this.dir, LEARNERS)).map(
      (name) =>
        readStored(join(this.dir, LEARNERS, `${name}.json`), RESULTS_VERSION, storedLearner).kept,
    );
  }

  put(kept: Kept): void {
    writeStored(join(this.dir, LEARNERS, fileOf(kept)), { version: RESULTS_VERSION, kept });
  }

  work(digest: string): Files {
    const packed = gunzipSync(fs.readFileSync(join(this.dir, WORK, digest)));
    const files: [string, string][] = JSON.parse(String(packed));
    return new Map(files.map(([path, bytes]) => [path, Buffer.from(bytes, "base64")]));
  }

  putWork(digest: string, files: Files): void {
    const encoded = [...files].map(([path, bytes]) => [path, bytes.toString("base64")]);
    writeFile(this.dir, join(WORK, digest), gzipSync(JSON.stringify(encoded)));
  }

  /** What was saved under this key, unless it is missing or damaged. */
  saved<Value extends Verdicts | MarkedReport>(key: string): Value | undefined {
    try {
      const { hash, value } = JSON.parse(fs.readFileSync(join(this.dir, SAVED, key), "utf8"));
      return hash === hashOf(JSON.stringify(value)) ? value : undefined;
    } catch {
      return undefined;
    }
  }

  save(key: string, value: Verdicts | MarkedReport): void {
    const hash = hashOf(JSON.stringify(value));
    writeFile(this.dir, join(SAVED, key), Buffer.from(JSON.stringify({ hash, value })));
  }

  roster(): RosterSource | undefined {
    if (!fs.existsSync(join(this.dir, ROSTER))) return undefined;
    const { bytes, ...rest } = readStored(join(this.dir, ROSTER), RESULTS_VERSION, storedRoster);
    return { ...rest, bytes: Buffer.from(bytes, "base64") };
  }

  putRoster(source: RosterSource): void {
    const bytes = source.bytes.toString("base64");
    writeStored(join(this.dir, ROSTER), { version: RESULTS_VERSION, ...source, bytes });
  }

  /** Removes all but these, and what they refer to. */
  keepOnly(kept: Kept[]): void {
    const inUse = {
      [LEARNERS]: kept.map(fileOf),
      [WORK]: kept.map(({ work }) => work),
      [SAVED]: kept.map(({ verdicts, inherited }) => verdicts ?? inherited),
    };
    for (const [folder, names] of Object.entries(inUse)) {
      const wanted = new Set(names);
      for (const name of listFiles(join(this.dir, folder), () => false).filter(
        (name) => !wanted.has(name),
      )) {
        fs.rmSync(join(this.dir, folder, name));
      }
    }
  }
}

function fileOf({ sender: { platform, id, name } }: Kept): string {
  return `${hashOf(JSON.stringify([platform, id, name])).slice(0, 32)}.json`;
}
