import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, parse } from "node:path";
import { messageOf, UsageError } from "../../../errors.ts";
import { hashOf } from "../attempts/hash.ts";
import { STATE_FOLDER } from "../download/items.ts";

/**
 * The folder that `class` writes into. Every file appears whole or not at all. A ledger holds the
 * hash of each, so that one which we did not write, or which was edited since, is never lost.
 */
export class ResultsFolder {
  /** Where files that were in the way have been moved. */
  readonly backups: string[] = [];
  readonly #stateDir: string;
  readonly #ledgerFile: string;
  readonly #earlierPaths = new Set<string>();
  readonly #earlierHashes = new Set<string>();
  /** This run's hash for each path. */
  readonly #written = new Map<string, string>();

  constructor(readonly dir: string) {
    this.#stateDir = join(dir, STATE_FOLDER);
    this.#ledgerFile = join(this.#stateDir, "ledger.txt");
    try {
      fs.mkdirSync(this.#stateDir, { recursive: true });
      fs.mkdirSync(join(dir, "reports"), { recursive: true });
      const ledger = fs.readFileSync(this.#ledgerFile, { encoding: "utf8", flag: "a+" });
      for (const [, hash = "", path = ""] of ledger.matchAll(/^(\w+) ([^\r\n]+)/gm)) {
        this.#earlierHashes.add(hash);
        this.#earlierPaths.add(path);
      }
    } catch (error) {
      throw new UsageError(`--out must name a folder that can be written. ${messageOf(error)}`);
    }
  }

  /** The text may come in parts, so that a large page is never held whole. */
  write(path: string, parts: Iterable<string | Buffer>): void {
    const file = join(this.dir, path);
    this.#replace(file, parts, (hash) => {
      if (fs.existsSync(file) && !this.#isOurs(path)) this.#moveAside(path);
      this.#written.set(path, hash);
      fs.appendFileSync(this.#ledgerFile, `${hash} ${path}\n`);
    });
  }

  /** Removes what earlier runs wrote and this one did not. */
  removeStale(): void {
    const fresh = new Set([...this.#written.keys()].map((path) => this.#identity(path)));
    for (const path of this.#earlierPaths) {
      const identity = /^reports\/[^/]+$/.test(path) && this.#identity(path);
      if (!identity || fresh.has(identity)) continue;
      if (this.#isOurs(path)) fs.rmSync(join(this.dir, path));
      else this.#moveAside(path);
    }
    const lines = [...this.#written].map(([path, hash]) => `${hash} ${path}\n`);
    this.#replace(this.#ledgerFile, lines);
  }

  #replace(
    file: string,
    parts: Iterable<string | Buffer>,
    beforeRename?: (hash: string) => void,
  ): void {
    const draft = join(this.#stateDir, `draft-${process.pid}`);
    const hash = createHash("sha256");
    try {
      fs.writeFileSync(draft, "");
      for (const part of parts) {
        fs.appendFileSync(draft, part);
        hash.update(part);
      }
      beforeRename?.(hash.digest("hex"));
      fs.renameSync(draft, file);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  /** Compares hashes alone: where case is ignored, "Ada.json" may have been written as "ada.json". */
  #isOurs(path: string): boolean {
    return this.#earlierHashes.has(hashOf(fs.readFileSync(join(this.dir, path))));
  }

  /** The same for two spellings of one file's name, and undefined when there is no such file. */
  #identity(path: string): string | undefined {
    const file = join(this.dir, path);
    return fs.existsSync(file) ? fs.realpathSync.native(file) : undefined;
  }

  #moveAside(path: string): void {
    const { name, ext } = parse(path);
    let backup = `edited/${name}${ext}`;
    for (let count = 2; fs.existsSync(join(this.dir, backup)); count++) {
      backup = `edited/${name} (${count})${ext}`;
    }
    fs.mkdirSync(dirname(join(this.dir, backup)), { recursive: true });
    fs.renameSync(join(this.dir, path), join(this.dir, backup));
    this.backups.push(backup);
  }
}
