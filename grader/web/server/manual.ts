import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../../errors.ts";
import { listFiles } from "../../files.ts";
import { PACKAGE_ROOT } from "../../paths.ts";
import { withPictures } from "./pictures.ts";

const DOCS = join(PACKAGE_ROOT, "docs");
/** The testing library keeps its manual in its own package. */
const LIBRARY_PAGES = new Map([
  ["library", "README.md"],
  ["library-api", "API.md"],
]);

export function readDoc(name: string): string {
  const ofLibrary = LIBRARY_PAGES.get(name);
  if (ofLibrary) return readFileSync(join(PACKAGE_ROOT, "fixtures", "openai", ofLibrary), "utf8");
  const files = listFiles(DOCS);
  if (!files.includes(`${name}.md`)) throw new UsageError(`There is no docs/${name}.md.`);
  return withPictures(readFileSync(join(DOCS, `${name}.md`), "utf8"), (path) =>
    files.includes(path) ? readFileSync(join(DOCS, path)) : undefined,
  );
}
