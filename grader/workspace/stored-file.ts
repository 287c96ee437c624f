// The one way to keep state: versioned JSON files, in the project's .workbook folder.
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import type { ZodType } from "zod";
import { messageOf, UsageError } from "../errors.ts";
import { listFiles, writeFile } from "../files.ts";
import { projectRoot } from "../paths.ts";

export function statePath(...parts: string[]): string {
  return join(projectRoot(), ".workbook", ...parts);
}

/** The folder holds a token and unsaved text, so it stays out of git whatever the project ignores. */
export function makeStateFolder(): void {
  if (!existsSync(statePath(".gitignore")))
    writeFile(statePath(), ".gitignore", Buffer.from("*\n"));
}

/** The names, without ".json", of the files in a folder. None if there is no such folder. */
export function storedNames(dir: string): string[] {
  return listFiles(dir).flatMap((name) => /^([^/]+)\.json$/.exec(name)?.[1] ?? []);
}

/**
 * A file of a newer version is refused. So is a missing or damaged one, unless the workbook can do
 * without it: then give `empty`, and a damaged file is set aside.
 */
export function readStored<Value>(
  file: string,
  version: number,
  schema: ZodType<Value>,
  empty?: Value,
): Value {
  const stored = readUnlessNewer(file, version);
  const { data } = schema.safeParse(stored);
  if (data !== undefined) return data;
  if (!empty)
    throw new UsageError(`${file} is damaged and cannot be read. Delete it to start afresh.`);
  try {
    if (stored !== undefined) renameSync(file, `${file}.damaged`);
  } catch {
    // In a read-only project it stays, and reads as empty each time.
  }
  return empty;
}

/** Writes the file whole or not at all. */
export function writeStored<Value extends { version: number }>(file: string, value: Value): void {
  readUnlessNewer(file, value.version);
  try {
    if (file.startsWith(statePath() + sep)) makeStateFolder();
    writeFile(dirname(file), basename(file), Buffer.from(JSON.stringify(value)));
  } catch (error) {
    throw new UsageError(`Cannot write ${file}. ${messageOf(error)}`);
  }
}

export function removeStored(file: string, version: number): void {
  readUnlessNewer(file, version);
  rmSync(file, { force: true });
}

/** Undefined for a file that cannot be opened, and null for one that is no JSON. */
function readUnlessNewer(file: string, version: number): unknown {
  let stored: { version?: unknown } | null;
  try {
    stored = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    return error instanceof SyntaxError ? null : undefined;
  }
  if (Number(stored?.version) > version) {
    throw new UsageError(
      `${file} was written by a newer workbook, in version ${stored?.version} of its format, and is ` +
        "left as it is. Update the workbook to use it.",
    );
  }
  return stored;
}
