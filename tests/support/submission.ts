import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { currentCourse } from "../../grader/course/course.ts";
import { pristineFiles } from "../../grader/course/stubs.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import type { LearnerModule } from "../../grader/runner/learner-module.ts";

/** By path within the module: replacements of text that occurs once, a whole file, or null to delete. */
export type Edits = Record<string, [find: string, replacement: string][] | string | null>;

/** "solutions", "stubs", or the name of a folder in tests/corpus/whole/ to lay over the stubs. */
export type Base = string;

export function makeTempDir(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "workbook-test-")));
}

export function removeDir(dir: string): void {
  rmSync(dir, { recursive: true, force: true });
}

/** Writes a module into `root`. The stubs come from their archive: a learner may have edited steps/. */
export function writeSubmission(
  root: string,
  edits: Edits = {},
  base: Base = "solutions",
): LearnerModule {
  if (base !== "solutions") {
    applyEdits(
      root,
      Object.fromEntries(currentCourse().steps.flatMap((step) => [...pristineFiles(step)])),
    );
  }
  if (base !== "stubs") {
    const source = base === "solutions" ? base : `tests/corpus/whole/${base}`;
    cpSync(join(PACKAGE_ROOT, source), root, { recursive: true });
  }
  applyEdits(root, edits);
  return { name: "steps", root: realpathSync(root), label: "steps" };
}

export function applyEdits(root: string, edits: Edits): void {
  for (const [path, edit] of Object.entries(edits)) {
    const file = join(root, path);
    if (edit === null) {
      rmSync(file, { recursive: true });
    } else {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(
        file,
        typeof edit === "string" ? edit : replaceEach(path, readFileSync(file, "utf8"), edit),
      );
    }
  }
}

/** Gives `work` a module in a folder of its own, and removes that afterwards. */
export async function withSubmission<Result>(
  { edits, base }: { edits?: Edits; base?: Base },
  work: (module: LearnerModule) => Promise<Result>,
): Promise<Result> {
  const dir = makeTempDir();
  try {
    return await work(writeSubmission(join(dir, "steps"), edits, base));
  } finally {
    removeDir(dir);
  }
}

export function replaceEach(
  path: string,
  source: string,
  replacements: [string, string][],
): string {
  return replacements.reduce((text, [find, replacement]) => {
    const parts = text.split(find);
    if (parts.length === 2) return parts.join(replacement);
    throw new Error(`${path} has ${parts.length - 1} occurrences, and not one, of: ${find}`);
  }, source);
}
