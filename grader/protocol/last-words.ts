// A process that is stuck or dying cannot send a message, so it leaves a note in its scratch folder.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceLocation } from "../course/learner-error.ts";

export const MEMORY_LIMIT_MB = 1024;

export type LastWords = { at?: SourceLocation } & (
  | { state: "exited" | "out-of-memory" }
  | { state: "overrun"; limitMs: number; wasBusy: boolean }
);

export function lastWordsFile(scratchDir: string, pid: number): string {
  return join(scratchDir, `.last-words-${pid}.json`);
}

export function readLastWords(scratchDir: string, pid: number): LastWords | undefined {
  try {
    return JSON.parse(readFileSync(lastWordsFile(scratchDir, pid), "utf8"));
  } catch {
    return undefined;
  }
}
