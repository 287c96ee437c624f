import { currentCourse, folderOf, type Step } from "./course.ts";
import stubs from "./stubs.json" with { type: "json" };

/** Written by `pnpm stubs`. */
export interface StubArchive {
  version: 1;
  /** By path within `steps/`: today's text first, then that of earlier releases. */
  files: Record<string, string[]>;
}

/** The built-in stubs, and those of an instructor's own labs. */
function archive(): StubArchive["files"] {
  const own = [...currentCourse().ownLabs.values()].flatMap((lab) => Object.entries(lab.stubs));
  const { files } = stubs as StubArchive;
  return { ...files, ...Object.fromEntries(own.map(([path, text]) => [path, [text]])) };
}

/** A step's files as they are handed out today, its README too, by path within `steps/`. */
export function pristineFiles(step: Step): Map<string, string> {
  const own = Object.entries(archive()).filter(([path]) => path.startsWith(`${folderOf(step)}/`));
  return new Map(own.map(([path, [current = ""]]) => [path, current]));
}

/** Every text that a file has been handed out with, the newest first. */
export function releasedTexts(path: string): string[] {
  return archive()[path] ?? [];
}

/** The whole of `steps/` as it is handed out today. */
export function allPristineFiles(): Map<string, string> {
  return new Map(Object.entries(archive()).map(([path, [current = ""]]) => [path, current]));
}

/** The pictures and other binary files of an instructor's own lab, by path within `steps/`. */
export function pristineBinaries(step: Step): Map<string, Buffer> {
  const binaries = Object.entries(currentCourse().ownLabs.get(step.id)?.binaries ?? {});
  return new Map(binaries.map(([path, base64]) => [path, Buffer.from(base64, "base64")]));
}
