import { join } from "node:path";
import { type Step, stepsBefore } from "../course/course.ts";
import { pathsThatStart } from "../course/step-state.ts";
import { digestAt } from "../files.ts";
import type { FileWatcher } from "../protocol/modules.ts";

export type OnFile = (step: Step, path: string, digest: string | undefined) => void;

/**
 * Passes on what a step's verdict rests on. Besides what is loaded or read, those are the files
 * that decide whether it is started, and whether a step that it imports from is stood in for.
 * Call it before any of them is read: a save in between then makes the verdict stale.
 */
export function watchFilesUsed(step: Step, root: string, onFile: OnFile | undefined): FileWatcher {
  if (!onFile) return { fileUsed() {} };
  const deciding = new Map<string, string>();
  const watched = [...stepsBefore(step), step].map(pathsThatStart);
  for (const path of watched.flat()) deciding.set(path, digestAt(join(root, path)));

  const report = (paths: string[]): void => {
    for (const path of paths) onFile(step, path, deciding.get(path));
  };
  report(watched.pop() ?? []);
  return {
    fileUsed(path, digest) {
      const index = watched.findIndex((paths) => paths.includes(path));
      if (index >= 0) report(watched.splice(index, 1).flat());
      onFile(step, path, digest);
    },
  };
}
