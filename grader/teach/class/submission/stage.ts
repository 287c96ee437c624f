import { createHash } from "node:crypto";
import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { LearnerModule } from "../../../runner/learner-module.ts";
import { Contents } from "./contents.ts";
import type { Entry } from "./entry.ts";
import { findStepsRoot } from "./find-steps.ts";
import { Refusal } from "./refusal.ts";
import { takeSteps } from "./take-steps.ts";

/** Errors that a file's name causes. Any other, such as a full disk, is not the learner's. */
const NAME_ERRORS = /^(EEXIST|EISDIR|ENOTDIR|ENOENT|EINVAL|ENAMETOOLONG|ERR_INVALID_ARG_VALUE)$/;

export interface Staged {
  module: LearnerModule;
  /** Changes when any file that was taken does, however it was wrapped. */
  digest: string;
}

/**
 * Finds the steps in a folder or zip, and gives `work` a copy of just those, which is removed
 * afterwards. Throws a `Refusal` when there is nothing that can be graded.
 */
export async function withStaged<Result>(
  path: string,
  work: (staged: Staged) => Promise<Result>,
): Promise<Result> {
  const scratchDir = await realpath(await mkdtemp(join(tmpdir(), "agents-workbook-steps-")));
  try {
    const root = join(scratchDir, "steps");
    const digest = await copySteps(path, root, new Contents(scratchDir));
    // Named as at home, so that the messages are those that the learner saw.
    return await work({ module: { name: "steps", root, label: "steps" }, digest });
  } finally {
    await rm(scratchDir, { recursive: true, force: true, maxRetries: 10 });
  }
}

async function copySteps(path: string, root: string, contents: Contents): Promise<string> {
  try {
    const entries = await contents.list(path);
    const files = await takeSteps(entries, findStepsRoot(entries));
    return await digestOf(files, (name, bytes) => writeNew(root, name, bytes));
  } finally {
    contents.close();
  }
}

/** A hash of the files' paths and bytes. Each is read once, and handed to `onFile`. */
export async function digestOf(
  files: Entry[],
  onFile?: (path: string, bytes: Buffer) => Promise<void>,
): Promise<string> {
  const hash = createHash("sha256");
  for (const file of [...files].sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const bytes = await buffer(file.read());
    hash.update(JSON.stringify([file.path, bytes.length])).update(bytes);
    await onFile?.(file.path, bytes);
  }
  return hash.digest("hex");
}

async function writeNew(root: string, path: string, bytes: Buffer): Promise<void> {
  try {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), bytes, { flag: "wx" });
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (!NAME_ERRORS.test(code)) throw error;
    const why = code === "EEXIST" ? "is there twice" : "has a name that cannot be used here";
    throw new Refusal("refused", `${path.slice(0, 200)} ${why} (${code}).`);
  }
}
