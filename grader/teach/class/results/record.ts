// All that a results folder remembers. The marks follow from this and from overrides.yaml.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readStored, writeStored } from "../../../workspace/stored-file.ts";
import { STATE_FOLDER } from "../download/items.ts";
import { OLDER_FILES, olderRecord } from "./older-versions.ts";
import { type ClassRecord, RESULTS_VERSION } from "./record-shape.ts";
import { Store } from "./store.ts";

const [STATE, RECORD] = ["state.json", "record.json"];

const stored = z.object({
  record: z.custom<ClassRecord>((record) =>
    Array.isArray((record as Partial<ClassRecord>)?.attempts),
  ),
});

export function storeOf(outDir: string): Store {
  return new Store(join(outDir, STATE_FOLDER));
}

/** The folder need not exist yet. One of an earlier release is converted when the record is written. */
export async function readRecord(outDir: string): Promise<ClassRecord> {
  const store = storeOf(outDir);
  const state = z.object({ version: z.number() });
  const { version } = readStored(join(store.dir, STATE), RESULTS_VERSION, state, {
    version: RESULTS_VERSION,
  });
  const file = join(store.dir, RECORD);
  if (existsSync(file)) return readStored(file, RESULTS_VERSION, stored).record;
  return olderRecord(outDir, version, store);
}

export function writeRecord(outDir: string, record: ClassRecord): void {
  const { dir } = storeOf(outDir);
  const attempts = record.attempts.filter(({ refusal }) => refusal?.kind !== "error");
  writeStored(join(dir, RECORD), { version: RESULTS_VERSION, record: { ...record, attempts } });
  writeStored(join(dir, STATE), { version: RESULTS_VERSION });
  for (const name of OLDER_FILES) rmSync(join(dir, name), { recursive: true, force: true });
}
