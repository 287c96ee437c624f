import { CORE_STEPS, type Step } from "../../grader/course/course.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { corpusOf } from "../corpus/corpus.ts";
import { readTree, type Tree, under, windowsZipOf, writeTree, zipOf } from "./file-tree.ts";
import { type Base, type Edits, withSubmission } from "./submission.ts";

/** What a learner wrote. `withSubmission` lays the same out tidily, to be graded alone. */
export interface Learner {
  /** As the gradebook has it. */
  name: string;
  edits: Edits;
  base?: Base;
}

const NAMES = ["ada", "Zoë Müller", "O'Brien, Pat", "=1+1", "李明", "José", "sam_late"];

/** The ways in which work is handed in. Each gives what then lies in the class's folder. */
const WRAPPINGS: ((name: string, steps: Tree) => Promise<Tree>)[] = [
  async (name, steps) => under(name, wholeProject(steps)),
  async (name, steps) => ({ [`${name}.zip`]: await zipOf(withMacLitter(under("steps", steps))) }),
  async (name, steps) => under(name, steps),
  async (name, steps) => ({ [`${name}.ZIP`]: await windowsZipOf(under("My work/steps", steps)) }),
  async (name, steps) => ({ [`${name}/final.zip`]: await zipOf(steps) }),
  async (name, steps) => ({ [`${name}.zip`]: await zipOf(under("main", wholeProject(steps))) }),
  async (name, steps) => under(`${name.normalize("NFD")}/week 9/final`, under("steps", steps)),
  async (name, steps) => under(`${name}/steps`, steps),
];

/** Fills `dir` with whole submissions, each with one of the corpus's edits to one of `steps`. */
export async function writeClass(
  dir: string,
  size: number,
  steps = CORE_STEPS,
): Promise<Learner[]> {
  const learners: Learner[] = [];
  for (let index = 0; index < size; index++) {
    const round = Math.floor(index / steps.length);
    const { edits, base } = await entryFor(steps[index % steps.length] as Step, round + index);
    const name = `${NAMES[index % NAMES.length]} ${index + 1}`;
    const files = await withSubmission({ edits, base }, async ({ root }) => readTree(root));
    const wrap = WRAPPINGS[index % WRAPPINGS.length] as (typeof WRAPPINGS)[number];
    writeTree(dir, await wrap(name, files));
    learners.push({ name, edits, base });
  }
  return learners;
}

/** Every third is right. */
async function entryFor(step: Step, number: number): Promise<Omit<Learner, "name">> {
  const { wrong, right } = await corpusOf(step);
  const pool = number % 3 === 2 ? right : wrong;
  return pool[number % pool.length] ?? { edits: {} };
}

function wholeProject(steps: Tree): Tree {
  const solutions = readTree(REFERENCE_ROOT);
  return {
    ...under("steps", steps),
    ...under("solutions", solutions),
    ...under("tests/corpus/whole/another", solutions),
    ...under(".workbook/backups/1", solutions),
    "grader/checks/01-one-agent/script.ts": "export const checks = [];",
    "node_modules/zod/index.js": "throw new Error('A package of the submission was used.');",
    "package.json": '{ "type": "commonjs" }',
  };
}

function withMacLitter(tree: Tree): Tree {
  const forks = Object.keys(tree).map((path) => [
    `__MACOSX/${path.replace(/[^/]+$/, "._$&")}`,
    "\0",
  ]);
  return { ...tree, ...Object.fromEntries(forks), "steps/.DS_Store": "\0" };
}
