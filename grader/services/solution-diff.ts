import { join } from "node:path";
import { structuredPatch } from "diff";
import { folderOf, type Step } from "../course/course.ts";
import { LearnerError } from "../course/learner-error.ts";
import { readSource } from "../course/source-text.ts";
import { UsageError } from "../errors.ts";
import { listFiles } from "../files.ts";
import { indent, paint } from "../report/text.ts";
import type { LearnerModule } from "../runner/learner-module.ts";
import { shownPath } from "../workspace/own-steps.ts";

const CONTEXT_LINES = 3;

/** A unified diff from the learner's step to the solution. Line ends make no difference. */
export function renderSolutionDiff(step: Step, module: LearnerModule, solutions: string): string {
  const [ownDir, solutionDir] = [
    join(module.root, folderOf(step)),
    join(solutions, folderOf(step)),
  ];
  const [own, solved] = [codeIn(ownDir), codeIn(solutionDir)];
  const diffs = [...solved].map((path) =>
    renderFileDiff(
      [shownPath(module, step, path), own.has(path) ? textOf(join(ownDir, path)) : ""],
      [`solutions/${folderOf(step)}/${path}`, textOf(join(solutionDir, path))],
    ),
  );
  const shown = diffs.filter(Boolean);
  const onlyOwn = [...own].filter((path) => !solved.has(path));
  return [
    shown.length > 0
      ? `Lines with ${paint.red("-")} are yours, and lines with ${paint.green("+")} are the solution's.`
      : "Your code is the same as the solution.",
    ...shown,
    onlyOwn.length > 0 && indent(0, `Only you have ${onlyOwn.join(", ")}.`),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function codeIn(dir: string): Set<string> {
  return new Set(listFiles(dir).filter((path) => path !== "README.md"));
}

type NamedText = [name: string, text: string];

function renderFileDiff([ownName, own]: NamedText, [solvedName, solved]: NamedText): string {
  const { hunks } = structuredPatch(ownName, solvedName, own, solved, "", "", {
    context: CONTEXT_LINES,
  });
  if (hunks.length === 0) return "";
  const body = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    paint.cyan(`@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newStart},${newLines} @@`),
    ...lines.map(paintLine),
  ]);
  return [paint.bold(`--- ${ownName}`), paint.bold(`+++ ${solvedName}`), ...body].join("\n");
}

function paintLine(line: string): string {
  if (line.startsWith("-")) return paint.red(line);
  return line.startsWith("+") ? paint.green(line) : line;
}

function textOf(file: string): string {
  try {
    return `${readSource(file).replaceAll("\r\n", "\n").trimEnd()}\n`;
  } catch (error) {
    throw error instanceof LearnerError ? new UsageError(error.message) : error;
  }
}
