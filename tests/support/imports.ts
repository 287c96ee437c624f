import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import jsTokens from "js-tokens";
import { PACKAGE_ROOT } from "../../grader/paths.ts";

const NOT_SOURCE = ["node_modules", "dist"];

/** The source files under these folders, by path from the root. */
export function sourceFiles(...dirs) {
  return dirs.flatMap((dir) =>
    readdirSync(join(PACKAGE_ROOT, dir), { withFileTypes: true }).flatMap((entry) => {
      const path = `${dir}/${entry.name}`;
      if (entry.isDirectory()) return NOT_SOURCE.includes(entry.name) ? [] : sourceFiles(path);
      return /\.tsx?$/.test(path) ? path : [];
    }),
  );
}

export function sourceOf(file) {
  return readFileSync(join(PACKAGE_ROOT, file), "utf8");
}

/** Any string that is a relative path to a source file, so that no form of import is missed. */
export function importsOf(file, source = sourceOf(file)) {
  return [...jsTokens(source)]
    .filter(
      ({ type, value }) => type === "StringLiteral" && /^"\.\.?\/.*\.(tsx?|js|json)"$/.test(value),
    )
    .map(({ value }) => join(dirname(file), JSON.parse(value)).replaceAll(sep, "/"));
}
