import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Files } from "../../files.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { Refusal } from "./refusal.ts";
import { withScratch } from "./scratch.ts";

/** Errors that a file's name causes. Any other, such as a full disk, is not the learner's. */
const NAME_ERRORS = /^(EEXIST|EISDIR|ENOTDIR|ENOENT|EINVAL|ENAMETOOLONG|ERR_INVALID_ARG_VALUE)$/;

/** Gives `work` a module that holds just these files, and removes it afterwards. */
export function withScratchModule<Result>(
  files: Files,
  work: (module: LearnerModule) => Promise<Result>,
): Promise<Result> {
  return withScratch(async (dir) => {
    const root = join(dir, "steps");
    await mkdir(root);
    for (const [path, bytes] of files) await writeNew(root, path, bytes);
    // Named as at home, so that the messages are those that the learner saw.
    return work({ name: "steps", root, label: "steps" });
  });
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
