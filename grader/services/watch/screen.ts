// Lays the state out on a terminal's screen: a header, a body that scrolls, and a footer.
import wrapAnsi from "wrap-ansi";
import { hasStages } from "../../course/stages.ts";
import { stagePasses } from "../../protocol/stages.ts";
import { indent, paint, WIDTH } from "../../report/text.ts";
import { renderHint } from "../progress/hint-text.ts";
import { renderStanding } from "../progress/status-text.ts";
import { renderLessonPanel } from "./lesson-panel.ts";
import { renderHeader } from "./screen-header.ts";
import type { WatchState } from "./state.ts";
import { renderStepPanel } from "./step-panel.ts";

export interface Size {
  columns: number;
  rows: number;
}

export interface Screen {
  /** One for each row, and none wider than the terminal. */
  lines: string[];
  scrollLimit: number;
  bodyRows: number;
}

export function layOut(state: WatchState, size: Size): Screen {
  const rowsOf = (text: string): string[] =>
    wrapAnsi(text, size.columns, { hard: true, trim: false }).split("\n");
  const isList = state.cursor !== undefined;
  const headings = [...renderHeader(state), ""];
  const header = headings.flatMap((line) => rowsOf(narrowed(line, WIDTH - size.columns)));
  const renderPanel = state.pane === "lesson" ? renderLessonPanel : renderStepPanel;
  const body = rowsOf(isList ? renderList(state) : renderPanel(state));
  const footer = rowsOf([...renderMessages(state), renderKeys(state)].join("\n"));

  const bodyRows = Math.max(0, size.rows - header.length - footer.length - 1);
  const scrollLimit = Math.max(0, body.length - bodyRows);
  const wanted = isList ? (state.cursor ?? 0) - bodyRows + 1 : state.scroll;
  const top = Math.max(0, Math.min(wanted, scrollLimit));
  const shown = Array.from({ length: bodyRows }, (_, row) => body[top + row] ?? "");
  const rule = renderRule(Math.min(size.columns, WIDTH), top, scrollLimit);
  // On a very small screen the keys are what must stay.
  return { lines: [...header, ...shown, rule, ...footer].slice(-size.rows), scrollLimit, bodyRows };
}

/** Takes columns out of the gap in a line that spans the page. */
function narrowed(line: string, columns: number): string {
  return line.replace(/ {2,}/, (gap) => gap.slice(Math.max(0, columns)) || " ");
}

function renderList({ standings, cursor }: WatchState): string {
  const rows = standings.map((standing, index) => {
    const row = renderStanding(standing);
    return index === cursor ? paint.bold(paint.cyan(">") + row.slice(1)) : row;
  });
  return rows.join("\n");
}

function renderRule(width: number, top: number, limit: number): string {
  const arrows = [top > 0 && "↑", top < limit && "↓"].filter(Boolean).join("");
  const label = arrows ? ` ${arrows} more ──` : "";
  return paint.dim(label.padStart(width, "─").slice(-width));
}

function renderMessages({ hint, notice, question, cursor }: WatchState): string[] {
  const message = question ?? notice;
  if (message) return [paint.yellow(indent(2, message))];
  return hint && cursor === undefined ? [renderHint(hint.check, hint.number)] : [];
}

function renderKeys(state: WatchState): string {
  const keys = Object.entries(keysOf(state)).filter(([, label]) => label);
  return `  ${keys.map(([key, label]) => `${paint.bold.cyan(key)} ${label}`).join("   ")}`;
}

function keysOf(state: WatchState): Record<string, string> {
  const { question, cursor, step, stage, pane, report, hint, offersStart } = state;
  if (question) return { y: "yes", n: "no" };
  if (cursor !== undefined) return { "↑↓": "move", enter: "open", l: "back", q: "quit" };
  const isDone = report && (report.status === "passed" || stagePasses(report, stage));
  return {
    s: offersStart ? "start" : "",
    t: pane === "lesson" ? "checks" : "lesson",
    h: hint ? "next hint" : "hint",
    esc: hint ? "hide" : "",
    n: isDone ? "next" : "skip",
    p: hasStages(step) && stage > 1 ? "back" : "",
    r: hint ? "" : "rerun",
    l: hint ? "" : "list",
    q: "quit",
  };
}
