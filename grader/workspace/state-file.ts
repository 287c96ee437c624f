import { readFileSync, renameSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UsageError } from "../errors.ts";
import { jsonFile, writeFile } from "../files.ts";
import { projectRoot } from "../paths.ts";

export function stateDir(): string {
  return join(projectRoot(), ".workbook");
}

export interface StateFormat<Content> {
  version: number;
  isValid(stored: Record<string, unknown>): boolean;
  empty: Content;
}

/** A versioned JSON file that the workbook can do without. */
export class StateFile<Content extends object> {
  constructor(
    readonly path: string,
    private readonly format: StateFormat<Content>,
  ) {}

  /** A damaged file is set aside, and reads as empty. One of a newer version is refused. */
  read(): Content {
    const { version, isValid, empty } = this.format;
    const stored = this.#parse();
    if (isObject(stored)) {
      if (stored.version === version && isValid(stored)) return stored as Content;
      if (typeof stored.version === "number" && stored.version > version) {
        throw new UsageError(
          `${this.path} is of version ${stored.version}, and this workbook reads version ` +
            `${version}. Update the workbook, or move the file away.`,
        );
      }
    }
    if (stored !== undefined) this.#setAside();
    return empty;
  }

  write(content: Content): void {
    const stored = jsonFile({ version: this.format.version, ...content });
    writeFile(dirname(this.path), basename(this.path), stored);
  }

  /** Undefined for a file that cannot be opened, and null for one that is no JSON. */
  #parse(): unknown {
    try {
      return JSON.parse(new TextDecoder().decode(readFileSync(this.path)));
    } catch (error) {
      return error instanceof SyntaxError ? null : undefined;
    }
  }

  #setAside(): void {
    try {
      renameSync(this.path, `${this.path}.damaged`);
    } catch {
      // In a read-only project it stays, and reads as empty each time.
    }
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isRecordOf(value: unknown, isEntry: (entry: unknown) => boolean): boolean {
  return isObject(value) && Object.values(value).every(isEntry);
}
