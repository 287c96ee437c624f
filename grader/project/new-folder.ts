import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { type Files, isLitter, writeFile } from "../files.ts";
import { RECORD_FILE } from "./record.ts";

const NAMES_SHOWN = 3;

/** A freshly cloned empty repository, or a folder that Finder has shown, is empty enough. */
export function refuseUnlessEmpty(root: string): void {
  if (!existsSync(root)) return;
  if (!statSync(root).isDirectory()) {
    throw new UsageError(`${root} is a file. Name a new or empty folder.`);
  }
  const names = readdirSync(root).filter((name) => !isLitter(name));
  if (names.length === 0) return;
  const shown = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  const advice = names.includes(RECORD_FILE)
    ? "It is a project already. To bring it up to date, use `update`."
    : "Name a new or empty folder.";
  throw new UsageError(`${root} is not empty (${shown}), so nothing was written.\n${advice}`);
}

/** Half of the files are taken away again: they would stand in the way of the next try. */
export function writeAll(root: string, files: Files, what: string): void {
  try {
    for (const [path, content] of files) writeFile(root, path, content);
  } catch (error) {
    for (const [name = ""] of [...files.keys()].map((path) => path.split("/"))) {
      if (existsSync(join(root, name))) rmSync(join(root, name), { recursive: true });
    }
    throw new UsageError(`Cannot make ${what} in ${root}: ${messageOf(error)}`);
  }
}
