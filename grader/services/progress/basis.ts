import { join } from "node:path";
import { digestAt, digestOf } from "../../files.ts";

/** What a verdict rests on: paths within the module, and a digest of them and of the workbook. */
export interface Basis {
  basis: string;
  files: string[];
}

/** The files that one grading of a step has loaded or read so far, as they were at the time. */
export class FilesUsed {
  /** No digest for a file that the learner's code writes. */
  readonly #digests = new Map<string, string | undefined>();

  note(path: string, digest: string | undefined): void {
    if (digest === undefined || !this.#digests.has(path)) this.#digests.set(path, digest);
  }

  basis(buildKey: string): Basis {
    const files = [...this.#digests.keys()].filter((path) => this.#digests.get(path)).sort();
    return basisOf(buildKey, files, (path) => this.#digests.get(path));
  }
}

/** Whether the workbook, and each of the files, is still as it was. */
export function stillHolds({ basis, files }: Basis, root: string, buildKey: string): boolean {
  return basisOf(buildKey, files, (path) => digestAt(join(root, path))).basis === basis;
}

function basisOf(buildKey: string, files: string[], digestFor: (path: string) => unknown): Basis {
  return { basis: digestOf(JSON.stringify([buildKey, files, files.map(digestFor)])), files };
}
