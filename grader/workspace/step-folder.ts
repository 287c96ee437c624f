import { join, posix } from "node:path";
import { folderOf, type Step } from "../course/course.ts";
import { pristineBinaries, pristineFiles } from "../course/stubs.ts";
import { messageOf, UsageError } from "../errors.ts";
import { digestOf, writeFile } from "../files.ts";
import { type BackupCause, Backups } from "./backups.ts";
import {
  type Contents,
  contentsOf,
  copyPaths,
  differences,
  isSame,
  removePaths,
} from "./folder-contents.ts";

export interface Change {
  /** By path within the step's folder. */
  written: string[];
  removed: string[];
  /** The folder that holds what was there before, when that was work. */
  backup?: string;
}

interface Version {
  dir: string;
  contents: Contents;
}

/** One step's folder in the learner's project. Whatever replaces work in it backs that up first. */
export class StepFolder {
  readonly dir: string;
  /** By path within the folder. */
  readonly stubs: Map<string, string | Buffer>;
  readonly #backups: Backups;

  constructor(step: Step, moduleRoot: string, stateDir: string) {
    this.dir = join(moduleRoot, folderOf(step));
    this.stubs = new Map(
      [...pristineFiles(step), ...pristineBinaries(step)].map(([path, text]) => [
        posix.relative(folderOf(step), path),
        text,
      ]),
    );
    this.#backups = new Backups(stateDir, step);
  }

  /** Makes the folder what was handed out, byte for byte. */
  reset(): Change {
    const now = contentsOf(this.dir);
    const backup = this.#holdsWork(now) ? this.backUp("reset") : undefined;
    const change = this.#replace(now, this.#pristine(), (path) =>
      this.write(path, this.stubs.get(path) ?? ""),
    );
    return { ...change, backup };
  }

  /**
   * Brings back the newest backup or, when the folder holds a backup already, the one before it.
   * After the oldest comes the newest, so repeating it reaches every version.
   */
  undo(): (Change & { source: string; versions: number }) | undefined {
    const now = contentsOf(this.dir);
    const versions = this.#versions();
    const held = versions.findIndex(({ contents }) => isSame(contents, now));
    const target = versions[(held + 1) % versions.length];
    if (!target) return undefined;
    const backup = held < 0 && this.#holdsWork(now) ? this.backUp("undo") : undefined;
    const change = this.#replace(now, target.contents, (path) =>
      copyPaths([path], target.dir, this.dir),
    );
    return { ...change, backup, source: target.dir, versions: versions.length + (backup ? 1 : 0) };
  }

  backUp(cause: BackupCause): string {
    return this.#backups.add(this.dir, cause);
  }

  write(path: string, content: string | Buffer): void {
    this.#changing(() => writeFile(this.dir, path, Buffer.from(content)));
  }

  #replace(now: Contents, wanted: Contents, write: (path: string) => void): Change {
    const paths = differences(now, wanted);
    const written = paths.filter((path) => wanted.has(path));
    this.#changing(() => {
      removePaths(
        paths.filter((path) => now.has(path)),
        this.dir,
      );
      for (const path of written) write(path);
    });
    return { written, removed: paths.filter((path) => !wanted.has(path)) };
  }

  #changing(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof UsageError) throw error;
      throw new UsageError(`Cannot write to ${this.dir}. No work is lost.\n${messageOf(error)}`);
    }
  }

  /** The backups that differ from each other, the newest first. */
  #versions(): Version[] {
    const all = this.#backups.list().map((dir) => ({ dir, contents: contentsOf(dir) }));
    return all.filter(
      (version) => all.find(({ contents }) => isSame(contents, version.contents)) === version,
    );
  }

  #holdsWork(contents: Contents): boolean {
    const pristine = this.#pristine();
    return [...contents].some(([path, digest]) => pristine.get(path) !== digest);
  }

  #pristine(): Contents {
    return new Map([...this.stubs].map(([path, text]) => [path, digestOf(text)]));
  }
}
