// `start`, `reset`, undo and `diff`, in the page's words.
import { labelOf, type Step } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { solutionsRoot } from "../../paths.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { shortPath } from "../../workspace/own-steps.ts";
import { startStep } from "../../workspace/start-step.ts";
import { StepFolder } from "../../workspace/step-folder.ts";
import { statePath } from "../../workspace/stored-file.ts";
import type { DiskFile, ResultOf } from "../protocol.ts";
import { StepFiles } from "./step-files.ts";

/** `agreed` is how many of its questions the learner has said yes to. It stops at the next one. */
export async function start(
  step: Step,
  module: LearnerModule,
  agreed: number,
): Promise<ResultOf<"start">> {
  const asked: ResultOf<"start">[] = [];
  const agrees = (said: string, title: string, agree: string): boolean =>
    asked.push({ said, question: { title, agree } }) <= agreed;
  const done = await startStep(step, module, {
    confirmReplacing: (situation) =>
      agrees(
        `${situation} Start backs it up, and then replaces it.`,
        "Replace your file?",
        "Replace",
      ),
    confirm: async (situation, question) =>
      agrees(`${situation}\n${question}`, "Start from the solution?", "Use the solution"),
  });
  return done ? { said: done.join("\n") } : (asked.at(-1) as ResultOf<"start">);
}

export function reset(step: Step, { root }: LearnerModule): string {
  const { backup } = new StepFolder(step, root, statePath()).reset();
  return `${labelOf(step)} is as it was handed out.${backup ? ` Your work is in ${shortPath(backup)}` : ""}`;
}

export function undo(step: Step, { root }: LearnerModule): string {
  const change = new StepFolder(step, root, statePath()).undo();
  if (!change) throw new UsageError(`${labelOf(step)} has no backup, so there is nothing to undo.`);
  return [
    `${labelOf(step)} is back as it was in ${shortPath(change.source)}`,
    change.backup && `What that replaced is in ${shortPath(change.backup)}`,
    change.versions > 1 && `${change.versions} versions are kept. Undo again for the next.`,
  ]
    .filter(Boolean)
    .join("\n");
}

export function solutionOf(step: Step): DiskFile[] {
  const root = solutionsRoot();
  if (!root) throw new UsageError("This project is a handout, and has no solutions.");
  return new StepFiles(root).contentsOf(step).files;
}
