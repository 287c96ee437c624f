import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, parse } from "node:path";
import { messageOf, UsageError } from "../../errors.ts";
import type { Report } from "../../protocol/report.ts";

const STATE_FOLDER = ".workbook-class";
const STATE_VERSION = 1;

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
  readonly #savedInUse = new Set<string>();

  constructor(readonly dir: string) {
    this.#stateDir = join(dir, STATE_FOLDER);
    this.#ledgerFile = join(this.#stateDir, "ledger.txt");
    this.#refuseNewerState();
    try {
      fs.mkdirSync(join(this.#stateDir, "saved"), { recursive: true });
      fs.mkdirSync(join(dir, "reports"), { recursive: true });
      fs.writeFileSync(join(this.#stateDir, "state.json"), `{ "version": ${STATE_VERSION} }\n`);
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
  write(path: string, parts: Iterable<string>): void {
    const file = join(this.dir, path);
    this.#replace(file, parts, (hash) => {
      if (fs.existsSync(file) && !this.#isOurs(path)) this.#moveAside(path);
      this.#written.set(path, hash);
      fs.appendFileSync(this.#ledgerFile, `${hash} ${path}\n`);
    });
  }

  /** The report that was saved under this key, unless it is missing or damaged. */
  saved(key: string): Report | undefined {
    this.#savedInUse.add(key);
    try {
      const { hash, report } = JSON.parse(fs.readFileSync(this.#savedFile(key), "utf8"));
      return hash === hashOf(JSON.stringify(report)) ? report : undefined;
    } catch {
      return undefined;
    }
  }

  save(key: string, report: Report): void {
    this.#savedInUse.add(key);
    const hash = hashOf(JSON.stringify(report));
    this.#replace(this.#savedFile(key), [JSON.stringify({ hash, report })]);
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
    for (const key of fs.readdirSync(join(this.#stateDir, "saved"))) {
      if (!this.#savedInUse.has(key)) fs.rmSync(this.#savedFile(key));
    }
    const lines = [...this.#written].map(([path, hash]) => `${hash} ${path}\n`);
    this.#replace(this.#ledgerFile, lines);
  }

  #replace(file: string, parts: Iterable<string>, beforeRename?: (hash: string) => void): void {
    const draft = this.#savedFile(`draft-${process.pid}`);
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

  #savedFile(key: string): string {
    return join(this.#stateDir, "saved", key);
  }

  #refuseNewerState(): void {
    let version = STATE_VERSION;
    try {
      ({ version } = JSON.parse(fs.readFileSync(join(this.#stateDir, "state.json"), "utf8")));
    } catch {
      // A new folder, or a damaged note. What was saved is verified as it is read.
    }
    if (version > STATE_VERSION) {
      throw new UsageError(
        `${this.dir} was written by a newer workbook. Update this one, or choose another --out.`,
      );
    }
  }
}

export function isResultsFolder(dir: string): boolean {
  return fs.existsSync(join(dir, STATE_FOLDER));
}

export function hashOf(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("hex");
}
