// Looks for the solutions' code in files, whatever its names, strings and layout are.
import { CORE_STEPS, type Step, stepOfPath, stepsBefore } from "../../grader/course/course.ts";
import { pristineFiles } from "../../grader/course/stubs.ts";
import { type Files, readFiles } from "../../grader/files.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { tokensOf } from "../../grader/teach/class/matches/tokens.ts";

const RUN_LENGTH = 12;
/** A file with fewer runs of its own is a line or two, which a lesson may show. */
const MIN_RUNS = 25;

const known = new Map<string, Promise<string[]>>();

async function runsIn(sources: string[]): Promise<Set<string>> {
  const all = sources.map((source) => {
    const runs =
      known.get(source) ??
      tokensOf(source).then(({ texts }) =>
        texts
          .slice(RUN_LENGTH - 1)
          .map((_, start) => texts.slice(start, start + RUN_LENGTH).join(" ")),
      );
    known.set(source, runs);
    return runs;
  });
  return new Set((await Promise.all(all)).flat());
}

function codeIn(path: string, text: string): string[] {
  if (!path.endsWith(".md")) return [text];
  return [...text.matchAll(/^ *```(?:ts|js|typescript)\b.*\n([\s\S]*?)^ *```/gm)].map(
    ([, code]) => code,
  );
}

/** The archive of stubs counts as the files that it holds. */
function textsIn(files: Files): [path: string, text: string][] {
  return [...files].flatMap(([path, bytes]) => {
    if (path.endsWith(".png")) return [];
    if (!path.endsWith("/stubs.json")) return [[path, String(bytes)]];
    return Object.entries(JSON.parse(String(bytes)).files).flatMap(([inner, texts]) =>
      texts.map((text) => [`${path}: ${inner}`, text]),
    );
  });
}

/** By solution file: the runs that are in neither its step's stubs nor an earlier step's answer. */
async function workOf(step: Step): Promise<[string, string[]][]> {
  const solutions = [...readFiles(REFERENCE_ROOT)].filter(([path]) => path.endsWith(".ts"));
  const earlier = solutions.filter(([path]) => stepsBefore(step).includes(stepOfPath(path)));
  const stubs = [...pristineFiles(step)].filter(([path]) => path.endsWith(".ts"));
  const given = await runsIn([...earlier, ...stubs].map(([, source]) => String(source)));
  const own = solutions.filter(([path]) => stepOfPath(path) === step);
  return Promise.all(
    own.map(async ([path, source]) => [
      path,
      [...(await runsIn([String(source)]))].filter((run) => !given.has(run)),
    ]),
  );
}

export interface Likeness {
  file: string;
  /** A solution's path, or a step's id for all of its files. */
  answer: string;
  share: number;
}

/** How much of each step's answer, and of each file of it, each of these files holds. */
export async function likenesses(files: Files, steps = CORE_STEPS): Promise<Likeness[]> {
  const answers: [string, string[]][] = [];
  for (const step of steps) {
    const work = await workOf(step);
    answers.push(...work, [step.id, work.flatMap(([, runs]) => runs)]);
  }
  const found: Likeness[] = [];
  for (const [file, text] of textsIn(files)) {
    const runs = await runsIn(codeIn(file, text));
    for (const [answer, wanted] of answers.filter(([, wanted]) => wanted.length >= MIN_RUNS)) {
      found.push({
        file,
        answer,
        share: wanted.filter((run) => runs.has(run)).length / wanted.length,
      });
    }
  }
  return found;
}
