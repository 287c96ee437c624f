import { posix } from "node:path";
import type { Files } from "../../files.ts";
import { mendImports } from "../../workspace/relative-imports.ts";

export const CODE = /\.[cm]?[jt]s$/;

const ENDINGS = [".ts", ".mts", ".js", ".mjs", "/index.ts", "/index.js"];

/** The entries, and each file of `all` that they import, directly or not, types included. */
export function importedFiles(all: Files, entries: string[]): Files {
  const found: Files = new Map();
  function visit(wanted: string): void {
    const stem = wanted.replace(CODE, "");
    const path = [wanted, ...ENDINGS.map((ending) => stem + ending)].find((each) => all.has(each));
    const content = path && all.get(path);
    if (!content || found.has(path)) return;
    found.set(path, content);
    if (!CODE.test(path)) return;
    mendImports(String(content), (imported) => {
      visit(posix.join(posix.dirname(path), imported));
      return imported;
    });
  }
  for (const entry of entries) visit(entry);
  return found;
}
