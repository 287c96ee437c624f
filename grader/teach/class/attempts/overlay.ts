// A later attempt may be one corrected file, or one step. It replaces only what it has work for.
import { posix } from "node:path";
import { contractPathsOf, type Step } from "../../../course/course.ts";
import { releasedTexts } from "../../../course/stubs.ts";
import { type Files, fingerprint } from "../../../files.ts";
import { isCode } from "../../submission/entry.ts";

/** The code that is the learner's own: neither blank, nor a stub as it was handed out. */
export function ownCode(files: Files): Files {
  const isStub = (path: string, bytes: Buffer): boolean =>
    releasedTexts(path).some((text) => fingerprint(Buffer.from(text)) === fingerprint(bytes));
  return new Map(
    [...files].filter(
      ([path, bytes]) => isCode(path) && /[^\s\0]/.test(String(bytes)) && !isStub(path, bytes),
    ),
  );
}

/** `later`, with the answers that only `earlier` has, and the files of it that the result imports. */
export function overlaid(
  earlier: Files,
  later: Files,
  steps: Step[],
): { files: Files; kept: string[] } {
  const answered = new Set([...ownCode(later).keys()].map(stemOf));
  const own = ownCode(earlier);
  const lacking = new Map(
    [...earlier].filter(([path]) =>
      isCode(path) ? own.has(path) && !answered.has(stemOf(path)) : !later.has(path),
    ),
  );
  const answers = new Set(steps.flatMap(contractPathsOf).map(stemOf));
  const files = new Map(later);
  const texts = [...ownCode(later).values()].map(String);
  const kept: string[] = [];
  const keep = (path: string, bytes: Buffer): void => {
    // An answer in JavaScript would be hidden by its stub.
    if (isCode(path)) files.delete(`${stemOf(path)}.ts`);
    files.set(path, bytes);
    lacking.delete(path);
    kept.push(path);
    if (isCode(path)) texts.push(String(bytes));
  };
  for (const [path, bytes] of lacking) if (answers.has(stemOf(path))) keep(path, bytes);
  for (const text of texts) {
    for (const [path, bytes] of lacking) if (mentions(text, path)) keep(path, bytes);
  }
  return { files, kept: kept.sort() };
}

function stemOf(path: string): string {
  return path.replace(/\.[cm]?[jt]s$/i, "");
}

/** By the end of a path in quotes, which is enough: a file that is kept needlessly is never loaded. */
function mentions(text: string, path: string): boolean {
  const name = posix.basename(stemOf(path).replace(/\/index$/, ""));
  return ['"', "'", "`", ".", "/"].some((end) => text.includes(`/${name}${end}`));
}
