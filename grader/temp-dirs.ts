import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const LEFT_BEHIND = /^agents-workbook-(?:types|steps?|examples)-(\d+)-/;

/** A temporary folder named for this process. Those that killed processes left are removed first. */
export function makeOwnTempDir(purpose: "types" | "steps" | "examples"): string {
  sweepTempDirs();
  return realpathSync(mkdtempSync(join(tmpdir(), `agents-workbook-${purpose}-${process.pid}-`)));
}

function sweepTempDirs(): void {
  for (const name of readdirSync(tmpdir())) {
    const owner = LEFT_BEHIND.exec(name)?.[1];
    try {
      if (owner && !isRunning(Number(owner))) rmSync(join(tmpdir(), name), { recursive: true });
    } catch {
      // Another user's cannot be removed, and is not ours to remove.
    }
  }
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
