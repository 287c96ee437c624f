// A drill or an exam in the terminal.
import { shortLine } from "../../../fixtures/text.ts";
import { labelOf, shortName, stepById } from "../../course/course.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { groupBy } from "../../teach/class/names/names.ts";
import {
  type Checked,
  type Coaching,
  describeDrill,
  type HeldScene,
  LEVELS,
  type ListedDrill,
  type PracticeState,
} from "./state.ts";

const MAX_LINE_CHARS = 400;
const TITLE_WIDTH = 40;

export function renderDrillList(drills: ListedDrill[]): string {
  const groups = [...groupBy(drills, ({ step }) => stepById(step))].map(([step, own]) => {
    const heading = paint.bold(`${labelOf(step)} · ${step.title}`);
    const rows = own.filter(({ status }) => status !== "locked").map(renderDrill);
    const locked = own.length - rows.length;
    const advice = paint.dim(`  ${locked} drills open when step ${shortName(step)} passes.`);
    return [heading, ...rows, ...(locked > 0 ? [advice] : [])].join("\n");
  });
  return [...groups, renderDrillTally(drills)].filter(Boolean).join("\n\n");
}

/** Empty while no drill is offered. */
export function renderDrillTally(drills: ListedDrill[]): string {
  const offered = drills.filter(({ status }) => status !== "locked");
  const solved = offered.filter(({ status }) => status === "solved");
  const hints = solved.reduce((sum, drill) => sum + drill.hints, 0);
  const next = ["started", "new"].flatMap((wanted) =>
    offered.filter(({ status }) => status === wanted),
  )[0];
  const tally = `${solved.length} of ${offered.length} ${solved.length > 0 ? describeDrill({ status: "solved", hints }) : "solved"}`;
  return offered.length > 0
    ? `Drills: ${tally}.${next ? ` Next: pnpm lab drill ${next.id}` : ""}`
    : "";
}

function renderDrill(drill: ListedDrill): string {
  const sign = drill.status === "solved" ? paint.green("✓") : paint.dim("·");
  const level = paint.dim(LEVELS[drill.level]?.padEnd(7));
  return `  ${sign} ${drill.id}  ${drill.title.padEnd(TITLE_WIDTH)} ${level} ${describeDrill(drill)}`;
}

export function renderComplaints({ title, complaints }: PracticeState, folder: string): string {
  const blocks = complaints.flatMap(({ from, complaint, ...held }) => [
    `${from} writes:\n${indent(2, `"${complaint}"`)}`,
    renderScene(held),
    indent(0, `The bug is in ${folder}/${held.stepId}/`),
  ]);
  return [paint.bold(title), ...blocks].join("\n\n");
}

export function renderScene({ transcript, trace }: HeldScene): string {
  const lines = transcript.map((line) => hang("  ", shortLine(line, MAX_LINE_CHARS), 4));
  return [
    "What happened:",
    ...lines,
    "",
    `The trace: pnpm lab trace ${trace} (add --web for every request in full)`,
  ].join("\n");
}

export function renderChecked({ passed, tallies, failures }: Checked): string {
  const verdict = passed ? paint.green("✓ Fixed.") : paint.red("✗ Not fixed yet.");
  return [[verdict, ...tallies].join("\n"), ...failures.map((text) => `✗ ${text}`)].join("\n\n");
}

export function renderHints({ hints, hintsLeft }: Coaching): string {
  return hints
    .map((hint, index) => hang(`Hint ${index + 1} of ${hints.length + hintsLeft}: `, hint))
    .join("\n");
}

export function renderAnswer({ answer, standing }: Coaching): string {
  if (!answer) return "";
  const colours: Record<string, (text: string) => string> = {
    "-": paint.red,
    "+": paint.green,
    "@": paint.cyan,
  };
  const fix = answer.fix.split("\n").map((line) => colours[line.charAt(0)]?.(line) ?? line);
  return [
    `${paint.bold("The bug")}\n${indent(0, answer.explanation)}`,
    [paint.bold("The smallest fix"), ...fix].join("\n"),
    `Recorded as: ${standing}.`,
  ].join("\n\n");
}
