import { isBuiltin } from "node:module";
import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { LearnerError } from "../../course/learner-error.ts";
import { diskPath, type ModuleFile, type ModuleView } from "../../protocol/module-view.ts";
import { findFile } from "./find-file.ts";

const LEARNER_PACKAGES = [
  "@openai/agents",
  "@openai/agents-core",
  "openai",
  "zod",
  "pg",
  "gpt-tokenizer",
];

/** The file that an import means, or undefined when it names a package that a step may use. */
export function resolveImport(
  view: ModuleView,
  importer: ModuleFile,
  specifier: string,
): ModuleFile | undefined {
  const path = pathImported(view, importer, specifier);
  if (path !== undefined) return findFile(view, path, importer);
  const isAllowed = LEARNER_PACKAGES.some((name) => `${specifier}/`.startsWith(`${name}/`));
  if (isAllowed || isBuiltin(specifier)) return undefined;
  throw new LearnerError(
    `Steps run on Node's own modules and these packages: ${LEARNER_PACKAGES.join(", ")}.`,
  );
}

function pathImported(view: ModuleView, file: ModuleFile, specifier: string): string | undefined {
  const isRelative = /^\.\.?(\/|$)/.test(specifier);
  if (isRelative && file.isStandIn) return posix.join(posix.dirname(file.path), specifier);
  const asPath = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  if (!isRelative && !isAbsolute(asPath)) return undefined;
  const target = isRelative ? join(dirname(diskPath(view, file)), asPath) : asPath;
  return relative(view.root, target).replaceAll(sep, "/");
}
