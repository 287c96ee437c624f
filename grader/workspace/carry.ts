// Works out what `start` would write. Nothing here changes a file.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { folderOf, type Step, stepOfPath, stepsBefore } from "../course/course.ts";
import { readSource } from "../course/source-text.ts";
import { answerFileOf, isUntouched, twinsOf } from "../course/step-state.ts";
import { releasedTexts } from "../course/stubs.ts";
import { type Files, fingerprint, readFiles } from "../files.ts";
import { withNewExports } from "./new-exports.ts";
import { rewriteImports } from "./relative-imports.ts";
import { todoCommentOf, withTodoComments } from "./todo-comment.ts";

export type CarryingStep = Step & { carriesOn: string };

export interface Carry {
  /** The step that the file comes from. */
  from: Step;
  isReference: boolean;
  /** The steps in between, whose TODOs are still to do. */
  skipped: Step[];
  /** By path within the step's folder: the carried file, and any helpers of the reference's. */
  files: Map<string, string>;
  /** The learner's own files that it may read from beside it, such as a prompt. */
  data: Files;
}

export function isCarrying(step: Step): step is CarryingStep {
  return step.carriesOn !== undefined;
}

/** Whether the file may be overwritten: it is missing, or a stub but for CRLF and a BOM. */
export function awaitsCarry(step: CarryingStep, root: string): boolean {
  const path = pathIn(step, step);
  if (hasTwin(root, path)) return false;
  if (!existsSync(join(root, path))) return true;
  return releasedTexts(path).some((stub) => holds(root, path, stub));
}

export function hasTwin(root: string, path: string): boolean {
  return path.endsWith(".ts") && twinsOf(path).some((twin) => existsSync(join(root, twin)));
}

export function holds(root: string, path: string, text: string): boolean {
  const content = readFiles(root, path).get(path);
  return content !== undefined && fingerprint(content) === fingerprint(Buffer.from(text));
}

/**
 * From the learner's step before, else from the reference's. With no solutions to take that from,
 * it is from the learner's last step that has the file.
 */
export async function planCarry(
  step: CarryingStep,
  root: string,
  solutions: string | undefined,
): Promise<Carry | undefined> {
  const earlier = stepsBefore(step).filter(({ files }) => step.carriesOn in files);
  for (const from of earlier.toReversed()) {
    const path = await answerFileOf(root, pathIn(from, step));
    if (existsSync(join(root, path)) && !(await isUntouched(root, path))) {
      return carryOwn(step, from, earlier.slice(earlier.indexOf(from) + 1), root, path);
    }
    if (solutions) return carryReference(step, from, root, solutions);
  }
  return undefined;
}

async function carryOwn(
  step: CarryingStep,
  from: Step,
  skipped: Step[],
  root: string,
  file: string,
): Promise<Carry> {
  const text = rewriteImports(readSource(join(root, file)), (path) =>
    importOf(posix.join(folderOf(from), path), step),
  );
  const files = new Map([
    [step.carriesOn, withTodos(await withNewExports(text, step), [...skipped, step])],
  ]);
  return { from, isReference: false, skipped, files, data: dataBeside(text, from, root) };
}

/** Code can name a neighbour in any way, so once it asks where it is, all of them come along. */
function dataBeside(carried: string, from: Step, root: string): Files {
  if (!/\bimport\.meta\.(url|dirname|filename)\b/.test(carried)) return new Map();
  const isData = (path: string): boolean => !/\.m?[jt]s$|^README\.md$/.test(path);
  const isPointedAt = (path: string): boolean => carried.includes(`../${folderOf(from)}/${path}`);
  const all = [...readFiles(join(root, folderOf(from)))];
  return new Map(all.filter(([path]) => isData(path) && !isPointedAt(path)));
}

/** The learner has none of the reference's helper files, so those are copied along. */
async function carryReference(
  step: CarryingStep,
  from: Step,
  root: string,
  solutions: string,
): Promise<Carry> {
  const files = new Map<string, string>();
  const helpers = new Map<string, string>();

  const rewritten = (file: string): string =>
    rewriteImports(readSource(join(solutions, file)), (path) => {
      const target = posix.join(posix.dirname(file), path);
      const source = `${target.replace(/\.[jt]s$/, "")}.ts`;
      return isInContract(source) ? importOf(target, step) : `./${helperFor(source)}`;
    });
  const helperFor = (source: string): string => {
    const known = helpers.get(source);
    if (known) return known;
    const taken = [...helpers.values(), ...Object.keys(step.files).map(stemOf)];
    const name = freeName(stemOf(source), taken, join(root, folderOf(step)));
    helpers.set(source, name);
    files.set(`${name}.ts`, rewritten(source));
    return name;
  };

  files.set(
    step.carriesOn,
    withTodos(await withNewExports(rewritten(pathIn(from, step)), step), [step]),
  );
  return { from, isReference: true, skipped: [], files, data: new Map() };
}

function withTodos(text: string, steps: Step[]): string {
  return withTodoComments(
    text,
    steps.flatMap((step) => todoCommentOf(step) ?? []),
  );
}

function pathIn(owner: Step, { carriesOn }: CarryingStep): string {
  return `${folderOf(owner)}/${carriesOn}`;
}

/** How a file in the step's folder spells a path within the module. */
function importOf(target: string, step: Step): string {
  const path = posix.relative(`/module/${folderOf(step)}`, `/module/${target}`);
  return (path.startsWith("..") ? path : `./${path}`) + (target.endsWith("/") ? "/" : "");
}

function isInContract(path: string): boolean {
  const owner = stepOfPath(path);
  return owner !== undefined && posix.relative(folderOf(owner), path) in owner.files;
}

function stemOf(path: string): string {
  return posix.basename(path, ".ts");
}

function freeName(stem: string, taken: string[], dir: string): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    if (!taken.includes(name) && !existsSync(join(dir, `${name}.ts`))) return name;
  }
}
