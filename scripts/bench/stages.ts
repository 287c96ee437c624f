// From a save to the current stage's result, for code that is written as far as that stage.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folderOf, type Step, stepsBefore } from "../../grader/course/course.ts";
import { stageName, stagesOf } from "../../grader/course/stages.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { referenceOf } from "../../tests/lessons/stage-references.ts";
import { readTree, under } from "../../tests/support/file-tree.ts";
import { makeTempDir, removeDir, writeSubmission } from "../../tests/support/submission.ts";
import { BARE_VITEST, median, report, runNode } from "./measure.ts";

/** A learner's pause between two saves, in which the next process gets ready. */
export const PAUSE_MS = 3_000;

export interface StageProject {
  /** Its earlier steps are solved, and its later stages are not written yet. */
  project: string;
  step: Step;
  /** "4.2". */
  name: string;
}

export async function forEachStage(
  steps: Step[],
  work: (stage: StageProject) => Promise<void>,
): Promise<void> {
  for (const step of steps) {
    const solved = stepsBefore(step)
      .map(folderOf)
      .map((folder) => under(folder, readTree(join(PACKAGE_ROOT, "solutions", folder))));
    for (let stage = 1; stage <= stagesOf(step).length; stage++) {
      const project = makeTempDir();
      const files = Object.assign({}, ...solved, referenceOf(step, stage));
      writeSubmission(join(project, "steps"), files, "stubs");
      await work({ project, step, name: stageName(step, stage) }).finally(() => removeDir(project));
    }
  }
}

interface Comparison {
  label: string;
  project: string;
  rounds: number;
  atMost: number;
}

/** Times `work` and bare Vitest by turns, and reports the ratio of their medians. */
export async function againstBareVitest(
  { label, project, rounds, atMost }: Comparison,
  work: () => Promise<number>,
): Promise<void> {
  const [bare, own]: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    await sleep(PAUSE_MS);
    bare.push((await runNode(BARE_VITEST, project)).seconds);
    own.push(await work());
  }
  const value = median(own) / median(bare);
  const text = `${median(own).toFixed(2)} s / ${median(bare).toFixed(2)} s = ${value.toFixed(2)}`;
  report(label, text, { value, atMost });
}
