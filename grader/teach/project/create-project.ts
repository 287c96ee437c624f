import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../../errors.ts";
import { type Files, fingerprint, writeFile } from "../../files.ts";
import { projectFiles } from "./project-files.ts";
import { RECORD_FILE, writeRecord } from "./record.ts";

/** A freshly cloned empty repository, or a folder that Finder has shown, is empty enough. */
const HARMLESS = [".git", ".DS_Store"];
const NAMES_SHOWN = 3;

/** Lays out a learner's project in a new or empty folder. */
export async function createProject(root: string, options: { isHandout: boolean }): Promise<void> {
  refuseUnlessEmpty(root);
  const files = await projectFiles(options);
  try {
    mkdirSync(root, { recursive: true });
    writeProject(root, files, options.isHandout);
  } catch (error) {
    throw new UsageError(`Cannot make a project in ${root}: ${messageOf(error)}`);
  }
}

function refuseUnlessEmpty(root: string): void {
  if (!existsSync(root)) return;
  if (!statSync(root).isDirectory()) {
    throw new UsageError(`${root} is a file. Name a new or empty folder.`);
  }
  const names = readdirSync(root).filter((name) => !HARMLESS.includes(name));
  if (names.length === 0) return;
  const shown = names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
  const advice = names.includes(RECORD_FILE)
    ? "It is a project already. To bring it up to date, use `update`."
    : "Name a new or empty folder.";
  throw new UsageError(`${root} is not empty (${shown}), so nothing was written.\n${advice}`);
}

/** Half a project is taken away again: it would stand in the way of the next try. */
function writeProject(root: string, files: Files, handout: boolean): void {
  try {
    for (const [path, content] of files) writeFile(root, path, content);
    const fingerprints = [...files].map(([path, content]) => [path, fingerprint(content)]);
    writeRecord(root, { handout, files: Object.fromEntries(fingerprints) });
  } catch (error) {
    for (const [name = ""] of [...files.keys()].map((path) => path.split("/"))) {
      rmSync(join(root, name), { recursive: true, force: true });
    }
    throw error;
  }
}
