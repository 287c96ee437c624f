import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { contractPathsOf, type Step, stepsBefore } from "../../course/course.ts";
import { problemOf } from "../../course/learner-error.ts";
import { readSource } from "../../course/source-text.ts";
import { messageOf } from "../../errors.ts";
import { digestAt } from "../../files.ts";
import { diskPath, type ModuleView } from "../../protocol/module-view.ts";
import type { FetchedModule, FileWatcher, ModuleRequest } from "../../protocol/modules.ts";
import { compileSource } from "./compile-source.ts";
import { findFile } from "./find-file.ts";

/** Finds the file that a process asks for, and gives it compiled. */
export async function fetchModule(
  request: ModuleRequest,
  watcher?: FileWatcher,
): Promise<FetchedModule> {
  const { view, importer } = request;
  const onTry = (path: string): void => watcher?.fileUsed(path, digestAt(join(view.root, path)));
  try {
    const file = findFile(view, pathOf(request), importer, onTry);
    const onDisk = diskPath(view, file);
    const source = { source: readSource(onDisk), url: pathToFileURL(onDisk).href, path: file.path };
    return compileSource(source).then((compiled) => ({ ...compiled, file }));
  } catch (error) {
    return {
      problem: problemOf(error) ?? { kind: "load", text: messageOf(error) },
      isMissing: true,
    };
  }
}

/** Compiles the files that a step is likely to ask for, while its process is still loading. */
export function compileAhead(step: Step, view: ModuleView): void {
  const paths = [...stepsBefore(step), step].flatMap(contractPathsOf);
  void Promise.allSettled(paths.map((specifier) => fetchModule({ view, specifier })));
}

function pathOf({ view, specifier, importer }: ModuleRequest): string {
  if (!importer) return specifier;
  const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
  if (importer.isStandIn && !isAbsolute(path))
    return posix.join(posix.dirname(importer.path), path);
  const target = isAbsolute(path) ? path : join(dirname(diskPath(view, importer)), path);
  return relative(view.root, target).replaceAll(sep, "/");
}
