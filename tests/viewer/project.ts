import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { type CliOptions, runCli, startCli } from "../support/cli.ts";
import {
  applyEdits,
  type Base,
  type Edits,
  makeTempDir,
  removeDir,
  writeSubmission,
} from "../support/submission.ts";

const made: string[] = [];
afterAll(() => made.splice(0).forEach(removeDir));

/** A learner's project, with a temporary folder of its own, so that a test can see what is left. */
export function makeProject(edits: Edits = {}, base: Base = "solutions") {
  const dir = makeTempDir();
  made.push(dir);
  writeSubmission(join(dir, "steps"), edits, base);
  const temp = join(dir, "temp");
  mkdirSync(temp);
  const optionsWith = ({ env, ...rest }: CliOptions): CliOptions => ({
    cwd: dir,
    ...rest,
    env: {
      ...{ TMPDIR: temp, TEMP: temp, TMP: temp },
      ...{ OPENAI_API_KEY: undefined, OPENAI_MODEL: undefined },
      ...env,
    },
  });
  return {
    dir,
    lab: (args: string[], options: CliOptions = {}) => runCli(args, optionsWith(options)),
    start: (args: string[], options: CliOptions = {}) => startCli(args, optionsWith(options)),
    edit: (more: Edits) => applyEdits(join(dir, "steps"), more),
    state: (...parts: string[]) => join(dir, ".workbook", ...parts),
    leftovers: () => readdirSync(temp).filter((name) => name.startsWith("agents-workbook")),
  };
}

/** Text as it reads, however it was wrapped. */
export function unwrapped(text: string): string {
  return text.replace(/\s+/g, " ");
}

export function widthOf(text: string): number {
  return Math.max(...text.split("\n").map((line) => line.length));
}

export function whenPrinted({ child, output }: ReturnType<typeof startCli>, text: string) {
  return new Promise<void>((resolve, reject) => {
    child.stdout?.on("data", () => output.stdout.includes(text) && resolve());
    child.on("close", () => reject(new Error(`It ended first.\n${output.stdout}${output.stderr}`)));
  });
}
