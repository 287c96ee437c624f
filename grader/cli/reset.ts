import type { Command } from "commander";
import { labelOf, type Step, shortName } from "../course/course.ts";
import { selectStep } from "../course/select-steps.ts";
import { UsageError } from "../errors.ts";
import { indent } from "../report/text.ts";
import { ownSteps, shortPath } from "../workspace/own-steps.ts";
import { type Change, StepFolder } from "../workspace/step-folder.ts";
import { statePath } from "../workspace/stored-file.ts";

const PATHS_LISTED = 12;

export function addResetCommand(program: Command): void {
  program
    .command("reset")
    .description("put a step's stubs back, and back your work up")
    .argument("<step>", "4, guardrail or a lab's name")
    .option("--undo", "bring the newest backup back; repeat it for older ones")
    .action((name: string, options: { undo?: boolean }) => {
      const step = selectStep(name);
      const folder = new StepFolder(step, ownSteps().root, statePath());
      console.log(indent(0, (options.undo ? undo : reset)(step, folder).join("\n")));
    });
}

function reset(step: Step, folder: StepFolder): string[] {
  const change = folder.reset();
  const listed = listChange(change, folder);
  if (listed.length === 0) return [`${labelOf(step)} is as it was handed out. Nothing to reset.`];
  const backup = change.backup && [
    `Your work is in ${shortPath(change.backup)}`,
    `To bring it back: ${undoCommand(step)}`,
  ];
  return [`${labelOf(step)} is reset.`, ...listed, ...(backup || [])];
}

function undo(step: Step, folder: StepFolder): string[] {
  const change = folder.undo();
  if (!change) throw new UsageError(`${labelOf(step)} has no backup, so there is nothing to undo.`);
  const listed = listChange(change, folder);
  if (listed.length === 0) return [`${labelOf(step)} holds its only backup. Nothing to undo.`];
  return [
    `${labelOf(step)} is back as it was in ${shortPath(change.source)}`,
    ...listed,
    change.backup && `What that replaced is in ${shortPath(change.backup)}`,
    change.versions > 1 &&
      `${change.versions} versions are kept. For the next: ${undoCommand(step)}`,
  ].filter((line) => typeof line === "string");
}

function listChange({ written, removed }: Change, { dir }: StepFolder): string[] {
  const folder = shortPath(dir) || ".";
  const lines = [
    ...written.map((path) => `  restored  ${folder}/${path}`),
    ...removed.map((path) => `  removed   ${folder}/${path}`),
  ];
  const more = lines.length - PATHS_LISTED;
  return more > 0 ? [...lines.slice(0, PATHS_LISTED), `  and ${more} more`] : lines;
}

function undoCommand(step: Step): string {
  return `pnpm lab reset ${shortName(step)} --undo`;
}
