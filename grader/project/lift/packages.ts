// The project's package.json, and its copy of the testing library.
import { join, posix } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import type { Step } from "../../course/course.ts";
import { packagesOf } from "../../course/packages.ts";
import { type Files, jsonFile, readFiles } from "../../files.ts";
import { PACKAGE_ROOT } from "../../paths.ts";
import { rewriteImports } from "../../workspace/relative-imports.ts";

const PINS: Record<string, string> = { ...manifest.dependencies, ...manifest.devDependencies };
const FOR_THE_SERVER = ["eventsource-parser", "markdown-it", "tsx"];
const TOOLS = ["@types/node", "@types/pg", "typescript", "vitest", "yaml"];
const LIBRARY_ENTRIES = ["openai/testing/index.ts", "openai/testing/vitest.ts"];
const SERVER = "node --import tsx src/main.ts";

/** The library's source, by path within fixtures/. */
export function testingLibrary(): Files {
  const files: Files = new Map();
  const paths = new Set(LIBRARY_ENTRIES);
  // A Set's loop visits additions.
  for (const path of paths) {
    for (const [name, content] of readFiles(join(PACKAGE_ROOT, "fixtures"), path)) {
      files.set(name, content);
      rewriteImports(String(content), (imported) => {
        paths.add(posix.join(posix.dirname(path), imported));
        return imported;
      });
    }
  }
  return files;
}

export function runtimePackages(desk: Step): string[] {
  return [...new Set([...packagesOf(desk.id), ...FOR_THE_SERVER])];
}

export function projectManifest(desk: Step, files: Files): Buffer {
  const pinned = (names: string[]): Record<string, string | undefined> =>
    Object.fromEntries([...new Set(names)].sort().map((name) => [name, PINS[name]]));
  const runtime = runtimePackages(desk);
  const source = [...files.values()].join("\n");
  const imported = Object.keys(PINS).filter((name) =>
    new RegExp(`(from |import\\()["']${name}["'/]`).test(source),
  );
  return jsonFile({
    name: "support-desk",
    private: true,
    type: "module",
    // The oldest that `openai` supports.
    engines: { node: ">=22" },
    scripts: {
      // Under dash, SIGTERM would stop at the shell. Windows has no `exec`, and runs the second half.
      start: `exec ${SERVER} || ${SERVER}`,
      migrate: "tsx scripts/migrate.ts",
      demo: "tsx scripts/demo.ts",
      ...(files.has("scripts/upload-docs.ts") && { "upload-docs": "tsx scripts/upload-docs.ts" }),
      test: "vitest run",
      eval: "tsx scripts/eval.ts",
      typecheck: "tsc",
    },
    dependencies: pinned(runtime),
    devDependencies: pinned([...TOOLS, ...imported].filter((name) => !runtime.includes(name))),
  });
}
