import { sep } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { shorten } from "../../../fixtures/text.ts";
import { type Problem, problemOf, type SourceLocation } from "../../course/learner-error.ts";
import { type ModuleFile, type ModuleView, placeFile } from "../../protocol/module-view.ts";

const MAX_ERROR_CHARS = 600;
const MAX_CAUSES = 6;
const STACK_FRAME = /(?:^|\(|at (?:async )?)((?:file:\/\/|\/|[A-Za-z]:\\).*?):(\d+)(?::\d+)?\)?$/;

/** Puts anything that a learner's code threw into words, with the line that it came from. */
export function explainError(error: unknown, view: ModuleView): Problem {
  const chain = causesOf(error);
  const explained = chain.map(problemOf).find(Boolean);
  if (explained) return explained;

  const errors = chain.filter((link) => link instanceof Error);
  const todo = errors.find(({ message }) => /^TODO\b/.test(message));
  if (todo) return { kind: "todo", text: todo.message, at: locateStack(todo.stack, view) };

  const at = errors.map(({ stack }) => locateStack(stack, view)).findLast(Boolean);
  const origin = String(errors.at(-1)?.stack)
    .split("\n")
    .find((line) => /^ +at /.test(line));
  const isThrownThere = at !== undefined && locateStack(origin, view)?.file === at.file;
  return { text: describe(chain, view), at, isThrownThere };
}

/** The innermost frame that is in one of the learner's own files. */
export function locateStack(stack: unknown, view: ModuleView): SourceLocation | undefined {
  return locateFrames(stack, view)[0];
}

/** All the frames that are, innermost first. */
export function locateFrames(stack: unknown, view: ModuleView): SourceLocation[] {
  return framesOf(stack, view)
    .filter(({ file }) => !file.isStandIn)
    .map(({ file, line }) => ({ file: file.path, line }));
}

function framesOf(stack: unknown, view: ModuleView): { file: ModuleFile; line: number }[] {
  return String(stack)
    .split("\n")
    .flatMap((text) => {
      const [, place, line] = STACK_FRAME.exec(text.slice(0, 1_000)) ?? [];
      const file =
        place && placeFile(view, place.startsWith("file:") ? fileURLToPath(place) : place);
      return file && !file.path.includes("node_modules/") ? [{ file, line: Number(line) }] : [];
    });
}

/** The SDK keeps what it wraps in `error`, and everyone else in `cause`. */
function causesOf(error: unknown): unknown[] {
  const chain = [error];
  while (chain.length < MAX_CAUSES) {
    const last = chain.at(-1) as { cause?: unknown; error?: unknown } | undefined;
    const next = [last?.cause, last?.error].find((link) => link instanceof Error);
    if (!next) break;
    chain.push(next);
  }
  return chain;
}

function describe([outer, ...inner]: unknown[], view: ModuleView): string {
  const summary = (error: unknown): string =>
    error instanceof Error
      ? `${error.constructor.name}: ${error.message}`
      : `A value that is not an Error: ${inspect(error, { depth: 1 })}`;
  const root = inner.at(-1) as Error | undefined;
  const addsNews = root && !summary(outer).includes(root.message);
  const text = `${summary(outer)}${addsNews ? `\nCaused by ${summary(root)}` : ""}`.replaceAll(
    view.root + sep,
    "",
  );
  return shorten(text, MAX_ERROR_CHARS);
}
