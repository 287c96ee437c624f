// Options that several commands share.
import { InvalidArgumentError, Option } from "commander";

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

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}
