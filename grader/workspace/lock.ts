import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { isRunning } from "../temp-dirs.ts";

/** Takes a lock file, and gives the function that releases it. A dead process's lock is taken over. */
export function takeLock(file: string, whenHeld: string): () => void {
  const release = (): void => rmSync(file, { force: true });
  try {
    mkdirSync(dirname(file), { recursive: true });
    if (!isHeld(file)) release();
    writeFileSync(file, String(process.pid), { flag: "wx" });
    return release;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw new UsageError(
      code === "EEXIST" && syscall === "open"
        ? `${whenHeld}\nIf it is not, delete ${file}`
        : `Cannot write ${file}. ${messageOf(error)}`,
    );
  }
}

function isHeld(file: string): boolean {
  try {
    return isRunning(Number(readFileSync(file, "utf8")));
  } catch {
    return false;
  }
}
