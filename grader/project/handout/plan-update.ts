// Decides what `update` does to each file, and changes nothing.
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { releasedTexts } from "../../course/stubs.ts";
import { type Files, fingerprint } from "../../files.ts";

const STEPS_PREFIX = "steps/";

export type Outcome =
  | "added"
  | "updated"
  | "removed"
  /** The same as this release's already. */
  | "current"
  /** Edited, and this release has nothing new for it. */
  | "edited"
  /** Edited, and so it misses what this release changed. */
  | "held-back";

/** By path. `handedOut` holds the fingerprints of what the project was last given. */
export function planUpdate(
  root: string,
  release: Files,
  handedOut: Record<string, string>,
): Map<string, Outcome> {
  const plan = new Map<string, Outcome>();
  for (const [path, content] of release) {
    plan.set(path, outcomeFor(root, path, fingerprint(content), handedOut[path]));
  }
  for (const [path, given] of Object.entries(handedOut)) {
    // A learner's code may import a stub that the course has dropped.
    const isDropped = !release.has(path) && !path.startsWith(STEPS_PREFIX);
    if (isDropped && inspect(join(root, path)) === given) plan.set(path, "removed");
  }
  return plan;
}

function outcomeFor(root: string, path: string, latest: string, given?: string): Outcome {
  const found = inspect(join(root, path));
  if (found === latest) return "current";
  if (found === undefined && !isRenamed(root, path)) return "added";
  const released = given ? [given, ...releasesOf(path)] : releasesOf(path);
  if (found && released.includes(found)) return "updated";
  const hasNews = given ? given !== latest : released.some((release) => release !== latest);
  return hasNews ? "held-back" : "edited";
}

function releasesOf(path: string): string[] {
  if (!path.startsWith(STEPS_PREFIX)) return [];
  return releasedTexts(path.slice(STEPS_PREFIX.length)).map((text) =>
    fingerprint(Buffer.from(text)),
  );
}

/** A file's fingerprint. Undefined when nothing is there, and null for a link, a folder or the unreadable. */
function inspect(file: string): string | null | undefined {
  try {
    return lstatSync(file).isFile() ? fingerprint(readFileSync(file)) : null;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? undefined : null;
  }
}

/** A stub put back beside the learner's `guardrail.js` or `Guardrail.ts` would be loaded in its place. */
function isRenamed(root: string, path: string): boolean {
  const file = join(root, path);
  if (!path.startsWith(STEPS_PREFIX) || !path.endsWith(".ts")) return false;
  if (!lstatSync(dirname(file), { throwIfNoEntry: false })) return false;
  const isSameModule = (name: string): boolean =>
    /\.m?[jt]s$/.test(name) && parse(name).name.toLowerCase() === basename(file, ".ts");
  return readdirSync(dirname(file)).some(isSameModule);
}
