import { mkdtemp, readdir, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PREFIX = "agents-workbook-steps-";
/** Ours, and the scratch folders of the runner's processes. */
const LEFT_BEHIND = /^agents-workbook-steps?-(\d+)-/;
const REMOVAL = { recursive: true, force: true, maxRetries: 10 };

/** Gives `work` a temporary folder, and removes it afterwards. */
export async function withScratch<Result>(work: (dir: string) => Promise<Result>): Promise<Result> {
  const dir = await realpath(await mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`)));
  try {
    return await work(dir);
  } finally {
    await rm(dir, REMOVAL);
  }
}

/** Removes the copies of learners' work that a killed run left behind. */
export async function sweepScratch(): Promise<void> {
  for (const name of await readdir(tmpdir()).catch(() => [])) {
    const owner = LEFT_BEHIND.exec(name)?.[1];
    // Another user's cannot be removed, and is not ours to remove.
    if (owner && hasEnded(Number(owner))) await rm(join(tmpdir(), name), REMOVAL).catch(() => {});
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
