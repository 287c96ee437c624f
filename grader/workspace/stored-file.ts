// Versioned JSON files that hold a learner's chats and traces. Unlike a StateFile, a damaged one is
// reported, and never replaced by an empty one.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { ZodType } from "zod";
import { messageOf, UsageError } from "../errors.ts";
import { writeFile } from "../files.ts";
import { stateDir } from "./state-file.ts";

/** A path in the project's own folder of state. */
export function statePath(...parts: string[]): string {
  return join(stateDir(), ...parts);
}

/** The names, without ".json", of the files in a folder. None if there is no such folder. */
export function storedNames(dir: string): string[] {
  try {
    return readdirSync(dir).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
  } catch {
    return [];
  }
}

export function readStored<Value>(file: string, version: number, schema: ZodType<Value>): Value {
  const { data } = schema.safeParse(readUnlessNewer(file, version));
  if (data !== undefined) return data;
  throw new UsageError(`${file} is damaged and cannot be read. Delete it to start afresh.`);
}

/** Writes the file whole or not at all. */
export function writeStored(file: string, value: { version: number }): void {
  readUnlessNewer(file, value.version);
  try {
    writeFile(dirname(file), basename(file), Buffer.from(JSON.stringify(value)));
  } catch (error) {
    throw new UsageError(`Cannot write ${file}. ${messageOf(error)}`);
  }
}

export function removeStored(file: string, version: number): void {
  readUnlessNewer(file, version);
  rmSync(file, { force: true });
}

function readUnlessNewer(file: string, version: number): unknown {
  let stored: { version?: unknown } | null;
  try {
    stored = JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
  if (Number(stored?.version) > version) {
    throw new UsageError(
      `${file} was written by a newer workbook, and is left as it is. Update the workbook to use it.`,
    );
  }
  return stored;
}
