import { existsSync } from "node:fs";
import { join } from "node:path";
import { folderOf, labelOf, type Step, shortName } from "../course/course.ts";
import { LearnerError } from "../course/learner-error.ts";
import { answerFileOf } from "../course/step-state.ts";
import { UsageError } from "../errors.ts";
import { solutionsRoot } from "../paths.ts";
import type { LearnerModule } from "../runner/learner-module.ts";
import {
  awaitsCarry,
  type Carry,
  type CarryingStep,
  hasTwin,
  holds,
  isCarrying,
  planCarry,
} from "./carry.ts";
import { shortPath, shownPath } from "./own-steps.ts";
import { StepFolder } from "./step-folder.ts";
import { statePath } from "./stored-file.ts";

export interface StartOptions {
  /** Replace a file that has been edited, after a backup. */
  force?: boolean;
  /** Asked in place of refusing an edited file. */
  confirmReplacing?(situation: string): boolean;
  /** Asked before the reference's code is taken. */
  confirm(situation: string, question: string): Promise<boolean>;
}

/** Whether `start` has a file to carry into this step, and may do so unforced. */
export function canStart(step: Step, module: LearnerModule): boolean {
  return isCarrying(step) && awaitsCarry(step, module.root);
}

/** Gets a step ready to work on, and says what it did. Undefined when the learner said no. */
export async function startStep(
  step: Step,
  module: LearnerModule,
  { force, confirm, confirmReplacing }: StartOptions,
): Promise<string[] | undefined> {
  const folder = new StepFolder(step, module.root, statePath());
  if (!isCarrying(step)) {
    writeMissing(folder, folder.stubs);
    return [`${labelOf(step)} needs no file from an earlier step. Its own files are ready.`];
  }

  const carry = await planOrRefuse(step, module);
  const target = shownPath(module, step, step.carriesOn);
  const text = carry.files.get(step.carriesOn) ?? "";
  if (holds(module.root, `${folderOf(step)}/${step.carriesOn}`, text)) {
    return [`${target} has been copied already.`];
  }
  if (!force && !canStart(step, module)) {
    const edited = await answerFileOf(module.root, `${folderOf(step)}/${step.carriesOn}`);
    const situation = `You have edited ${module.label}/${edited}`;
    if (!confirmReplacing) {
      throw new UsageError(
        `${situation}, so it stays as it is.\n` +
          `To back it up and replace it: pnpm lab start ${shortName(step)} --force`,
      );
    }
    if (!confirmReplacing(`${situation}.`)) return undefined;
  }
  if (carry.isReference) {
    const skipped = shownPath(module, carry.from, step.carriesOn);
    const question = "Start from the provided solution, which shows the answers to earlier steps?";
    if (!(await confirm(`You have not written ${skipped}.`, question))) return undefined;
  }

  // Looked at again, because the file may have been edited while the question waited.
  const backup = canStart(step, module) ? undefined : folder.backUp("start");
  for (const [path, content] of carry.files) folder.write(path, content);
  writeMissing(folder, new Map<string, string | Buffer>([...carry.data, ...folder.stubs]));
  const kept = backup ? [`What it replaced is in ${shortPath(backup)}`] : [];
  return [...describe(step, carry, module), ...kept];
}

async function planOrRefuse(step: CarryingStep, module: LearnerModule): Promise<Carry> {
  const carry = await planCarry(step, module.root, solutionsRoot()).catch((error) => {
    throw error instanceof LearnerError ? new UsageError(error.message) : error;
  });
  if (carry) return carry;
  throw new UsageError(
    `You have not written a ${step.carriesOn} yet, and a handout has no solution to start from. ` +
      `Do the earlier steps first, or write ${shownPath(module, step, step.carriesOn)} whole.`,
  );
}

function writeMissing(folder: StepFolder, files: Map<string, string | Buffer>): void {
  for (const [path, content] of files) {
    if (!existsSync(join(folder.dir, path)) && !hasTwin(folder.dir, path))
      folder.write(path, content);
  }
}

function describe(step: CarryingStep, carry: Carry, module: LearnerModule): string[] {
  const whose = carry.isReference ? "the solution of" : "your";
  const from = labelOf(carry.from).toLowerCase();
  const helpers = [...carry.files.keys(), ...carry.data.keys()].filter(
    (path) => path !== step.carriesOn,
  );
  return [
    `Copied ${whose} ${from} to ${shownPath(module, step, step.carriesOn)}.`,
    "The new TODOs are at its top.",
    ...helpers.map((path) => `It needs ${path}, which is now beside it.`),
    ...carry.skipped.map((other) => `${labelOf(other)} was skipped, so its TODOs are there too.`),
  ];
}
