import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import library from "../fixtures/openai/package.json" with { type: "json" };
import { PACKAGE_ROOT } from "../grader/paths.ts";

export const LIBRARY_ROOT = join(PACKAGE_ROOT, "fixtures", "openai");

/** Each code block of the library's README that starts with a file's name, importing it as `name`. */
export function libraryExamples(name: string = library.name): Map<string, string> {
  const page = readFileSync(join(LIBRARY_ROOT, "README.md"), "utf8");
  const blocks = [...page.matchAll(/^```[jt]s\n(\/\/ ([\w.-]+\.[cm]?[jt]s)\n.*?)^```$/gms)];
  assert(blocks.length > 0, "The library's README has no example");
  return new Map(
    blocks.map(([, text = "", file = ""]) => [file, text.replaceAll(library.name, name)]),
  );
}
