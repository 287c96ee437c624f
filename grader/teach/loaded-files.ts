// Follows a step's imports through a submission, without running any of it.
import { posix } from "node:path";
import jsTokens from "js-tokens";
import { contractPathsOf, type Step, stepOfPath, stepsBefore } from "../course/course.ts";
import { isStubText, twinsOf } from "../course/step-state.ts";
import { lexModule, transform } from "../course/transform.ts";
import type { Files } from "../files.ts";

const ENDINGS = ["", ".ts", ".mts", ".js", ".mjs", ".json", "/index.ts", "/index.js"];
/** In compiled code, ways to run a file that no string names. */
const RUNS_ANYTHING =
  /\b(eval|Function|(writeFile|appendFile|copyFile|cp|rename)(Sync)?)\(|\bcreateRequire\b|"(node:)?vm"|\bimport\((?!"[^"]*"\))/;

const compiled = new WeakMap<Buffer, Promise<string>>();

/** A file as JavaScript, with no types, comments or unused imports. Any other file stays as it is. */
export function compiledText(bytes: Buffer): Promise<string> {
  const options = { loader: "ts", legalComments: "none", minifyWhitespace: true } as const;
  const text =
    compiled.get(bytes) ??
    transform(String(bytes), options).then(
      ({ code }) => code,
      () => String(bytes),
    );
  compiled.set(bytes, text);
  return text;
}

/** The files that a step imports or names, directly or not. The search stops at those in `skipped`. */
export async function loadedFiles(
  step: Step,
  files: Files,
  skipped: string[] = [],
): Promise<Files> {
  const left = new Set(skipped.flatMap((path) => [path, ...twinsOf(path)]));
  const loaded: Files = new Map();
  const wanted = new Set(contractPathsOf(step));
  for (const name of wanted) {
    const path = await fileBehind(name, files);
    const bytes = path && files.get(path);
    if (!bytes || loaded.has(path) || left.has(path)) continue;
    loaded.set(path, bytes);
    const code = await compiledText(bytes);
    const named = await pathsNamedIn(code, path);
    // A file that the step may not import can still be read, and then run.
    const runsAnything = RUNS_ANYTHING.test(code);
    for (const other of named) if (runsAnything || isInReach(other, step)) wanted.add(other);
    for (const other of runsAnything ? files.keys() : [])
      if (isInReach(other, step)) wanted.add(other);
  }
  return loaded;
}

/** Within steps/. The lexer reads an import as the loader does, with its escapes resolved. */
async function pathsNamedIn(code: string, from: string): Promise<string[]> {
  const [imports] = await lexModule(code).catch(() => [[]]);
  return [...imports.flatMap(({ specifier }) => specifier ?? []), ...stringsIn(code)].map((text) =>
    posix.relative("/steps", posix.join("/steps", posix.dirname(from), text)),
  );
}

/** What stands between the quotes of each string, escapes and all. */
export function stringsIn(code: string): string[] {
  return Array.from(jsTokens(code))
    .filter(({ type }) => /^String|Template/.test(type))
    .map(({ value }) => value.slice(1).replace(/(["'`]|\$\{)$/, ""));
}

function isInReach(path: string, step: Step): boolean {
  const owner = stepOfPath(path);
  return !owner || owner === step || stepsBefore(step).includes(owner);
}

/** In the loader's order, in which an untouched stub gives way to a twin. */
async function fileBehind(name: string, files: Files): Promise<string | undefined> {
  const twins = /\.m?[jt]s$/.test(name)
    ? [name.replace(/\.(m?)js$/, ".$1ts"), ...twinsOf(name)]
    : [];
  const spellings = [...twins.slice(0, 1), name, ...twins, ...ENDINGS.map((end) => name + end)];
  const [first, twin] = new Set(spellings.map(posix.normalize).filter((path) => files.has(path)));
  return first && twin && (await isStubText(String(files.get(first)), first)) ? twin : first;
}
