import { posix } from "node:path";
import type { Module } from "node:vm";
import { LearnerError } from "../../course/learner-error.ts";
import { lineOf } from "../../course/source-text.ts";
import { diskPath, type ModuleFile, type ModuleView } from "../../protocol/module-view.ts";

const MISSING_IMPORT = /requested module '(.*)' does not provide an export named '(.*)'/;

interface Importer {
  file: ModuleFile;
  /** By specifier. */
  imports: Map<string, Module>;
}

/** Rewords V8's error for an import of a name that is not there. V8 does not say whose import it is. */
export function explainMissingImport(
  error: unknown,
  candidates: Importer[],
  view: ModuleView,
): LearnerError | undefined {
  const [, source = "", name] = MISSING_IMPORT.exec(String(error)) ?? [];
  if (!name) return undefined;
  const word = new RegExp(`\\b${name.replace(/\W/g, ".")}\\b`);
  const importers = candidates.filter(({ imports }) => imports.has(source)).map(({ file }) => file);
  const importer = importers.find((file) => lineOf(diskPath(view, file), word)) ?? importers[0];
  if (!importer) return undefined;

  const text = `"${source}" has no export named ${name}, which ${importer.path} imports.${noteOn(source, view)}`;
  if (importer.isStandIn) {
    const file = posix.join(posix.dirname(importer.path), source).replace(/(\.[jt]s)?$/, ".ts");
    return new LearnerError(text, {
      kind: "load",
      at: source.startsWith("../") ? { file } : undefined,
    });
  }
  const path = diskPath(view, importer);
  const line = lineOf(path, word) ?? lineOf(path, source);
  return new LearnerError(text, { kind: "load", at: { file: importer.path, line } });
}

function noteOn(source: string, { standIns }: ModuleView): string {
  const standIn = standIns.find((id) => source.includes(`${id}/`));
  if (standIn) {
    return ` The reference stands in for ${standIn}, and gives only the exports that its README names.`;
  }
  return source.startsWith(".")
    ? " Check the spelling, and that the export is a named one and not the default. A type needs `import type` or `export type`."
    : "";
}
