import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { type CliOptions, runCli } from "../support/cli.ts";
import { readTree, under } from "../support/file-tree.ts";
import {
  applyEdits,
  type Edits,
  makeTempDir,
  removeDir,
  writeSubmission,
} from "../support/submission.ts";

/** A learner's project for one test: the stubs, with edits laid over. */
export function makeProject(edits: Edits = {}) {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  const steps = join(dir, "steps");
  const module = writeSubmission(steps, edits, "stubs");
  return {
    dir,
    steps,
    module,
    stateFile: (name: string) => join(dir, ".workbook", name),
    edit: (more: Edits) => applyEdits(steps, more),
    read: (path: string) => readFileSync(join(steps, path), "utf8"),
    lab: (line: string, options: CliOptions = {}) =>
      runCli(line.split(" ").filter(Boolean), { cwd: dir, ...options }),
  };
}

/** The solutions of these steps, as edits. */
export function solved(...ids: string[]): Record<string, string> {
  const trees = ids.map((id) => under(id, readTree(join(PACKAGE_ROOT, "solutions", id))));
  return Object.assign({}, ...trees);
}

/** Output without its wrapping. */
export function flat(text: string): string {
  return text.replace(/\s+/g, " ");
}
