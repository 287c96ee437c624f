// The code that a drill or an exam hands out: the reference without its comments, and with bugs.
import { join, posix } from "node:path";
import { structuredPatch } from "diff";
import { CORE_STEPS, folderOf, type Step, stepById } from "../../course/course.ts";
import { readFiles } from "../../files.ts";
import { solutionsRoot } from "../../paths.ts";
import { rewriteImports } from "../../workspace/relative-imports.ts";
import { type Drill, drillsRoot } from "./catalogue.ts";

/** Texts by path, laid out like steps/. */
export type Desk = Record<string, string>;

/** Where a handout that has drills keeps their code, within its drills folder. */
export const DESK_FOLDER = "desk";

/** It comes filled in, and its comments are the documentation of the database. */
const TYPES = "02-context/context.ts";
/** The desk is given its session, so no file imports this one. */
const STORE = "06-sessions/postgres-session.ts";
const COMMENT_LINES = /^ *(\/\/.*|\/\*\*[\s\S]*?\*\/)\n/gm;
const CONTEXT_LINES = 2;

/** The steps' files and all that they import. The reference's comments would explain each missing line. */
export function soundDesk(steps: Step[]): Desk {
  const root = solutionsRoot() ?? join(drillsRoot(), DESK_FOLDER);
  const hasStore = steps.some((step) => CORE_STEPS.indexOf(step) >= 5);
  const paths = new Set([
    ...steps.flatMap((step) => [...readFiles(root, folderOf(step)).keys()]),
    ...(hasStore ? [STORE] : []),
  ]);
  const desk: Desk = {};
  for (const path of paths) {
    const text = String(readFiles(root, path).get(path)).replaceAll("\r\n", "\n");
    desk[path] = path === TYPES ? text : text.replace(COMMENT_LINES, "");
    rewriteImports(text, (imported) => {
      paths.add(`${posix.join(posix.dirname(path), imported)}.ts`);
      return imported;
    });
  }
  return desk;
}

export function withBugs(sound: Desk, drills: Drill[]): Desk {
  const desk = { ...sound };
  for (const { id, stepId, edits } of drills) {
    for (const [name, diff] of Object.entries(edits)) {
      const path = `${folderOf(stepById(stepId))}/${name}`;
      for (const hunk of diff.split(/^@@\n/m).slice(1)) {
        const parts = (desk[path] ?? "").split(sideOf(hunk, "+"));
        if (parts.length !== 2) throw new Error(`Drill ${id} does not fit ${path}:\n${hunk}`);
        desk[path] = parts.join(sideOf(hunk, "-"));
      }
    }
  }
  return desk;
}

/** A hunk without the lines of one sign. A last line of context may be just the start of a line. */
function sideOf(hunk: string, leftOut: "+" | "-"): string {
  const lines = hunk.replace(/\n$/, "").split("\n");
  const text = lines.flatMap((line) => (line.startsWith(leftOut) ? [] : `${line.slice(1)}\n`));
  return lines.at(-1)?.startsWith(" ") ? text.join("").slice(0, -1) : text.join("");
}

/** A unified diff of the files that differ. */
export function diffOf(before: Desk, after: Desk): string {
  const paths = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort();
  const lines = paths.flatMap((path) => {
    const { hunks } = structuredPatch(path, path, before[path] ?? "", after[path] ?? "", "", "", {
      context: CONTEXT_LINES,
    });
    return hunks.flatMap(({ newStart, lines }) => [`@@ ${path}:${newStart}`, ...lines]);
  });
  return lines.join("\n");
}

export function filesOfDesk(desk: Desk): Map<string, Buffer> {
  return new Map(Object.entries(desk).map(([path, text]) => [path, Buffer.from(text)]));
}
