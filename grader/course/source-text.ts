import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { LearnerError } from "./learner-error.ts";

const MAX_SOURCE_MB = 2;

/** A learner's file as text, without its byte order mark. */
export function readSource(file: string): string {
  if (statSync(file).size > MAX_SOURCE_MB * 2 ** 20) {
    throw new LearnerError(`${basename(file)} is over the limit of ${MAX_SOURCE_MB} MB a file.`);
  }
  return new TextDecoder().decode(readFileSync(file));
}

/** The number of the first line that matches. It only points the way: no verdict rests on it. */
export function lineOf(file: string, pattern: RegExp | string): number | undefined {
  try {
    const matches = (line: string): boolean =>
      typeof pattern === "string" ? line.includes(pattern) : pattern.test(line);
    return readSource(file).split("\n").findIndex(matches) + 1 || undefined;
  } catch {
    return undefined;
  }
}
