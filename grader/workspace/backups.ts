import fs from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, UsageError } from "../errors.ts";
import { contentsOf, copyPaths } from "./folder-contents.ts";
import { readStored, writeStored } from "./stored-file.ts";

const VERSION = 1;
const LABEL = "backup.json";
const FILES = "files";
const NUMBER_DIGITS = 3;

export type BackupCause = "reset" | "undo" | "start";

/** Whole copies of one folder of work. None is ever changed or removed. */
export class Backups {
  readonly #dir: string;

  constructor(stateDir: string, { id }: { id: string }) {
    this.#dir = join(stateDir, "backups", id);
  }

  /** The folders that hold the copies, the newest first. */
  list(): string[] {
    const dirs = this.#numbers().map((number) => this.#folderOf(number));
    // The files are the work, so a damaged label does not hide them. A newer version is refused.
    for (const dir of dirs) readStored(join(dir, LABEL), VERSION, z.object({}), {});
    return dirs.map((dir) => join(dir, FILES)).filter((dir) => fs.existsSync(dir));
  }

  /** Gives the folder that holds the copy. When it throws, the caller must change nothing. */
  add(stepDir: string, cause: BackupCause): string {
    let draft: string | undefined;
    try {
      fs.mkdirSync(this.#dir, { recursive: true });
      draft = fs.mkdtempSync(join(this.#dir, "draft-"));
      copyPaths(contentsOf(stepDir).keys(), stepDir, join(draft, FILES));
      writeStored(join(draft, LABEL), {
        version: VERSION,
        cause,
        madeAt: new Date().toISOString(),
      });
      const dir = this.#folderOf((this.#numbers()[0] ?? 0) + 1);
      fs.renameSync(draft, dir);
      return join(dir, FILES);
    } catch (error) {
      if (draft) fs.rmSync(draft, { recursive: true, force: true });
      throw new UsageError(
        `Your work could not be backed up, so nothing was changed.\n${messageOf(error)}`,
      );
    }
  }

  #numbers(): number[] {
    const names = fs.existsSync(this.#dir) ? fs.readdirSync(this.#dir) : [];
    const numbers = names.filter((name) => /^\d+$/.test(name)).map(Number);
    return numbers.sort((a, b) => b - a);
  }

  #folderOf(number: number): string {
    return join(this.#dir, String(number).padStart(NUMBER_DIGITS, "0"));
  }
}
