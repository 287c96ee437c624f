// What the instructor keeps of an exam. It is whole, so that a later workbook marks the same bugs.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../../errors.ts";
import type { Files } from "../../files.ts";
import { readStored } from "../../workspace/stored-file.ts";
import { type Drill, drillSchema } from "../drills/catalogue.ts";
import { type Desk, withBugs } from "../drills/desk.ts";

export const KEY_FILE = "key.json";
export const KEY_VERSION = 1;

const STAMP = /^\W*Exam desk ([0-9a-f]{12})\b/gm;

const keySchema = z.object({
  version: z.literal(KEY_VERSION),
  /** The same for the same seed and steps. The seed cannot be read from it. */
  id: z.string(),
  stepIds: z.array(z.string()),
  /** Without bugs. */
  desk: z.record(z.string(), z.string()),
  drills: z.array(drillSchema),
  candidates: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      /** It heads each file of their desk. */
      stamp: z.string(),
      /** A drill's id for each step. */
      bugs: z.array(z.string()),
    }),
  ),
});

export type ExamKey = z.infer<typeof keySchema>;
export type Candidate = ExamKey["candidates"][number];

/** `path` is the exam's folder, or the key in it. */
export function readExamKey(path: string): ExamKey {
  const file = statSync(path).isDirectory() ? join(path, KEY_FILE) : path;
  const stored = z.unknown().transform((value) => ({ key: keySchema.safeParse(value).data }));
  const key = existsSync(file) && readStored(file, KEY_VERSION, stored).key;
  if (key) return key;
  throw new UsageError(
    `${file} is missing, damaged or no exam's key. Name the folder that \`lab exam\` wrote. The same roster, steps and seed make it again.`,
  );
}

/** In the order of the exam's steps. */
export function bugsOf({ drills }: ExamKey, { bugs }: Candidate): Drill[] {
  return bugs.flatMap((bug) => drills.filter(({ id }) => id === bug));
}

export function handedDesk(key: ExamKey, candidate: Candidate): Desk {
  const heading = `// Exam desk ${candidate.stamp}. Keep this line: it shows whose desk this is.\n`;
  const files = Object.entries(withBugs(key.desk, bugsOf(key, candidate)));
  return Object.fromEntries(files.map(([path, text]) => [path, heading + text]));
}

export function stampsOn(files: Files): Set<string> {
  const matches = [...files.values()].flatMap((bytes) => [...String(bytes).matchAll(STAMP)]);
  return new Set(matches.map(([, stamp = ""]) => stamp));
}
