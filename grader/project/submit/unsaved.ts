import { join } from "node:path";
import { z } from "zod";
import { fingerprint, readFiles } from "../../files.ts";
import { readStored, statePath, storedNames } from "../../workspace/stored-file.ts";

const DRAFT_VERSION = 1;
const draftSchema = z.object({ path: z.string(), text: z.string() });

/** The files, by path within steps/, for which the browser holds text that is not on disk. */
export function unsavedFiles(root: string, drafts = statePath("drafts")): string[] {
  const paths = storedNames(drafts).flatMap((id) => {
    try {
      const { path, text } = readStored(join(drafts, `${id}.json`), DRAFT_VERSION, draftSchema);
      const saved = readFiles(root, path).get(path);
      return saved && fingerprint(saved) === fingerprint(Buffer.from(text)) ? [] : [path];
    } catch {
      // The browser cannot offer a damaged draft either.
      return [];
    }
  });
  return [...new Set(paths)].sort();
}
