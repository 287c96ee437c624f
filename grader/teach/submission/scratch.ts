import { rm } from "node:fs/promises";
import { makeOwnTempDir } from "../../temp-dirs.ts";

const REMOVAL = { recursive: true, force: true, maxRetries: 10 };

/** Gives `work` a temporary folder, and removes it afterwards. */
export async function withScratch<Result>(work: (dir: string) => Promise<Result>): Promise<Result> {
  const dir = makeOwnTempDir("steps");
  try {
    return await work(dir);
  } finally {
    await rm(dir, REMOVAL);
  }
}
