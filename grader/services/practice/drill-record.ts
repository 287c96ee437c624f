// How far the learner is with each drill that they have opened.
import { z } from "zod";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";

const VERSION = 1;
const entrySchema = z.object({ status: z.enum(["started", "solved", "shown"]), hints: z.int() });
const schema = z.object({ drills: z.record(z.string(), entrySchema) });

export type DrillEntry = z.infer<typeof entrySchema>;

export function readDrillRecord(): Record<string, DrillEntry> {
  return readStored(statePath("drills.json"), VERSION, schema, { drills: {} }).drills;
}

/** The first outcome stands: nothing that is done to a finished drill changes it. */
export function recordDrill(id: string, change: Partial<DrillEntry> = {}): void {
  const drills = readDrillRecord();
  const entry = drills[id] ?? { status: "started", hints: 0 };
  if (entry.status !== "started") return;
  drills[id] = { ...entry, ...change };
  writeStored(statePath("drills.json"), { version: VERSION, drills });
}
