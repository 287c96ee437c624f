import { folderOf, type Step } from "./course.ts";
import stubs from "./stubs.json" with { type: "json" };

/** Written by `pnpm stubs`. */
export interface StubArchive {
  version: 1;
  /** By path within `steps/`: today's text first, then that of earlier releases. */
  files: Record<string, string[]>;
}

const { files } = stubs as StubArchive;

/** For an instructor's own lab. */
export function addStubs(lab: Step, texts: Record<string, string>): void {
  for (const path of pristineFiles(lab).keys()) delete files[path];
  for (const [path, text] of Object.entries(texts)) files[path] = [text];
}

/** A step's files as they are handed out today, its README too, by path within `steps/`. */
export function pristineFiles(step: Step): Map<string, string> {
  const own = Object.entries(files).filter(([path]) => path.startsWith(`${folderOf(step)}/`));
  return new Map(own.map(([path, [current = ""]]) => [path, current]));
}

/** Every text that a file has been handed out with, the newest first. */
export function releasedTexts(path: string): string[] {
  return files[path] ?? [];
}

/** The whole of `steps/` as it is handed out today. */
export function allPristineFiles(): Map<string, string> {
  return new Map(Object.entries(files).map(([path, [current = ""]]) => [path, current]));
}
