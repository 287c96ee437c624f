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

/** A folder that was handed out for the learner to work in. Whatever replaces work in it backs that up first. */
export class WorkFolder {
  readonly #backups: Backups;

  constructor(
    readonly dir: string,
    /** What was handed out, by path within the folder. */
    readonly stubs: Map<string, string | Buffer>,
    backups: Backups,
  ) {
    this.#backups = backups;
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

export class StepFolder extends WorkFolder {
  constructor(step: Step, moduleRoot: string, stateDir: string) {
    const stubs = [...pristineFiles(step), ...pristineBinaries(step)].map(
      ([path, text]) => [posix.relative(folderOf(step), path), text] as const,
    );
    super(join(moduleRoot, folderOf(step)), new Map(stubs), new Backups(stateDir, step));
  }
}
