import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderOf, type Step } from "../../grader/course/course.ts";
import { stagesOf } from "../../grader/course/stages.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { readTree, under } from "../support/file-tree.ts";

export const STAGE_REFERENCES = join(PACKAGE_ROOT, "tests/stages");

/** What a learner has written by the end of a stage, as files to lay over the stubs. */
export function referenceOf(step: Step, stage: number): Record<string, string> {
  const dirs = Array.from({ length: stage }, (_, index) =>
    join(STAGE_REFERENCES, step.id, String(index + 1)),
  );
  const isSolution = stage === stagesOf(step).length && !existsSync(dirs.at(-1) ?? "");
  const layers = isSolution ? [join(PACKAGE_ROOT, "solutions", folderOf(step))] : dirs;
  const trees = layers.filter(existsSync).map((dir) => under(folderOf(step), readTree(dir)));
  return Object.assign({}, ...trees);
}
