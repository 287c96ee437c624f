// Options that several commands share.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Argument, InvalidArgumentError, Option } from "commander";
import { callerDir } from "../paths.ts";

export function moduleOption(): Option {
  return new Option(
    "--module <module>",
    "steps, solutions, or the path of a folder laid out like steps/ (default: LAB_MODULE, else steps)",
  );
}

export function seedOption(): Option {
  return new Option("--seed <n>", "draws other ids, amounts and secrets (default: 1)").argParser(
    wholeNumber(0),
  );
}

export function databaseUrlOption(): Option {
  return new Option(
    "--database-url <url>",
    "use a throwaway schema on this Postgres server, and not PGlite",
  );
}

export function courseOption(): Option {
  return new Option("--course <file>", "the steps, points and seed to mark by, in YAML or JSON");
}

/** Makes a path absolute, from where the user typed it. */
export function existingPath(value: string): string {
  const path = resolve(callerDir(), value);
  if (value !== "" && existsSync(path)) return path;
  throw new InvalidArgumentError(value ? `There is nothing at ${path}.` : "It is empty.");
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** For a command that works on one step, and by default on the one that the learner is at. */
export function stepArgument(): Argument {
  return new Argument(
    "[step]",
    "4, guardrail, a stage such as 4.2, or a lab's name (default: the first unfinished step)",
  );
}
