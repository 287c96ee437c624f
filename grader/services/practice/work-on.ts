// What `lab drill` and `lab exam` both do with a desk.
import { type Step, shortName } from "../../course/course.ts";
import { EXIT } from "../../errors.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent } from "../../report/text.ts";
import type { Grader } from "../../runner/grader.ts";
import { shortPath } from "../../workspace/own-steps.ts";
import type { Practice } from "./practice.ts";
import {
  renderAnswer,
  renderChecked,
  renderComplaints,
  renderHints,
  renderScene,
} from "./practice-text.ts";

export interface WorkFlags {
  check?: boolean;
  replay?: boolean;
  reset?: boolean;
  undo?: boolean;
}

const COMMAND_WIDTH = 30;

/** Gives what to print. `more` are the command's other flags, with what each does. */
export async function workOn(
  practice: Practice,
  grader: Grader,
  flags: WorkFlags,
  { command, more }: { command: string; more: [flag: string, does: string][] },
): Promise<string> {
  const { label } = practice.open();
  if (flags.reset) return indent(0, resetDesk(practice));
  if (flags.undo) return indent(0, undoDesk(practice));
  if (flags.check) return check(practice, grader, command);
  progressLine.show("Holding the conversation…");
  if (flags.replay) return (await practice.replay(grader)).map(renderScene).join("\n\n");

  const state = await practice.state(grader);
  const actions = [
    ["--replay", "run the same messages through your code"],
    ["--check", "run the checks"],
    ...more,
    ["--web", "do all this in the browser"],
  ].map(([flag, does]) => `  ${`${command} ${flag}`.padEnd(COMMAND_WIDTH)}${does}`);
  const chat = `pnpm lab chat --module ${label} --step ${shortName(practice.steps.at(-1) as Step)}`;
  return [
    renderComplaints(state, label),
    state.coaching && renderHints(state.coaching),
    ["Edit the files, and then:", ...actions, `To talk to the desk: ${chat}`].join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

async function check(practice: Practice, grader: Grader, command: string): Promise<string> {
  let count = 0;
  const checked = await practice.check(grader, () => progressLine.show(`Check ${++count}…`));
  const coaching = practice.coaching();
  if (!checked.passed) process.exitCode = EXIT.notPassed;
  const advice =
    checked.failures.length === 0 &&
    coaching &&
    `The checks would name the bug, so they explain nothing until you have fixed it or taken the last hint. For a hint: ${command} --hint`;
  const closing = checked.passed ? coaching && renderAnswer(coaching) : advice && indent(0, advice);
  return [renderChecked(checked), closing].filter(Boolean).join("\n\n");
}

export function resetDesk({ folder }: Practice): string {
  const { backup } = folder.reset();
  return `The desk is as it was handed out.${backup ? ` Your work is in ${shortPath(backup)}` : ""}`;
}

export function undoDesk({ folder }: Practice): string {
  const change = folder.undo();
  if (!change) return "This desk has no backup, so there is nothing to undo.";
  const replaced = change.backup ? `\nWhat that replaced is in ${shortPath(change.backup)}` : "";
  return `The desk is back as it was in ${shortPath(change.source)}${replaced}`;
}
