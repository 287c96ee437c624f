import { fileURLToPath } from "node:url";
import type { SourceLocation } from "../../course/learner-error.ts";
import { type ModuleView, placeFile } from "../../protocol/module-view.ts";
import { sourceMaps } from "./source-maps.ts";

/** The compiled text of each of the learner's own files, by URL. */
const compiled = new Map<string, string>();

export function noteCompiled(url: string, code: string): void {
  compiled.set(url, code);
}

/** The paths of the learner's own files that have been loaded. */
export function compiledFiles(view: ModuleView): string[] {
  return [...compiled.keys()].flatMap((url) => placeFile(view, fileURLToPath(url))?.path ?? []);
}

/** Where a learner's function begins or, with `isInside`, its first statement. */
export function locateFunction(
  target: unknown,
  view: ModuleView,
  { isInside = false } = {},
): SourceLocation | undefined {
  if (typeof target !== "function") return undefined;
  const text = Function.prototype.toString.call(target);
  for (const [url, code] of compiled) {
    const start = code.indexOf(text);
    if (start < 0 || !placeFile(view, fileURLToPath(url))) continue;
    // The compiler puts each statement on a line of its own.
    const body = isInside ? /\{\n\s*/.exec(text) : null;
    const before = code.slice(0, start + (body ? body.index + body[0].length : 0)).split("\n");
    const position = { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
    const place = sourceMaps.original(url, position);
    if (place) return { file: place.path, line: place.line };
  }
  return undefined;
}
