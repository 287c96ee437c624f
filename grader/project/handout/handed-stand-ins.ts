// Chooses the stand-ins that a copy of the workbook gets in place of the solutions.
import {
  CORE_STEPS,
  folderOf,
  labelOf,
  labsBefore,
  type Step,
  stepOfPath,
  stepsBefore,
} from "../../course/course.ts";
import { pristineFiles, releasedTexts } from "../../course/stubs.ts";
import { type Files, jsonFile, readFiles } from "../../files.ts";
import { REFERENCE_ROOT } from "../../paths.ts";
import type { Scheme } from "../../teach/marks/scheme.ts";
import { standInFiles, stepsNeededBy } from "../../teach/stand-ins/compiled-reference.ts";
import { currentPrints, PRINTS_FILE } from "../../teach/stand-ins/prints.ts";

/** Later steps import types from these, and a stand-in has none. Their stubs declare them. */
const TYPED = ["02-context/context", "04-guardrail/handle-message"];
const LAB_TYPES = /^(extras\/[^/]+\/types)\.js$/;
const DESK = "handle-message.ts";
const NOTE = "These stand in for earlier steps while a later one is graded. They earn no marks.\n";

/** With a course, those that its steps import and that answer none of them. The folder marks a handout. */
export async function standInsFor(course?: Scheme): Promise<Files> {
  const all = await standInFiles();
  const ofLabs = [...all.keys()].flatMap((path) => LAB_TYPES.exec(path)?.[1] ?? []);
  for (const path of [...TYPED, ...ofLabs]) {
    // A handout that makes a handout has no stubs of the labs that it does not assign.
    const declared = readFiles(REFERENCE_ROOT, `${path}.d.ts`).get(`${path}.d.ts`);
    all.set(`${path}.d.ts`, declared ?? Buffer.from(releasedTexts(`${path}.ts`)[0] ?? ""));
  }
  return new Map(course ? chosenFor(course, all) : all)
    .set("README.md", Buffer.from(NOTE))
    .set(PRINTS_FILE, jsonFile(await currentPrints()));
}

function chosenFor(course: Scheme, all: Files): Files {
  const steps = course.steps.map(({ step }) => step);
  const assigned = course.standIns ? [] : steps;
  // Nothing recognises a copy of a lab's stand-in, so an assigned lab never has one.
  const labs = steps.flatMap(labsBefore).filter((lab) => !steps.includes(lab));
  const numbered = CORE_STEPS.slice(0, Math.max(...[...steps, ...labs].map(stepsNeededFor)));
  const needed = [...numbered, ...labs];
  const chosen: Files = new Map();
  for (const step of needed.filter((each) => !assigned.includes(each))) {
    const own = [...all].filter(([path]) => stepOfPath(path) === step);
    const answered = assigned.find((other) => buildsOnTheDeskOf(step, other));
    for (const [path, content] of answered ? withoutDesk(step, answered, own) : own)
      chosen.set(path, content);
  }
  return chosen;
}

function stepsNeededFor(step: Step): number {
  if (step.core || step.buildsOn !== undefined) return stepsBefore(step).length;
  const solution = [...readFiles(REFERENCE_ROOT, folderOf(step)).values()].map(String);
  return stepsNeededBy([...pristineFiles(step).values(), ...solution]);
}

function buildsOnTheDeskOf(step: Step, other: Step): boolean {
  const hasDesk = step.core ? step.carriesOn === DESK : DESK in step.files;
  return hasDesk && stepsBefore(step).includes(other) && DESK in other.files;
}

/** A later step's desk holds an earlier one's answer, and so do the helpers that only it imports. */
function withoutDesk(step: Step, answered: Step, files: [string, Buffer][]): [string, Buffer][] {
  const pathOf = (name: string): string => `${folderOf(step)}/${name.replace(/\.ts$/, ".js")}`;
  const others = Object.keys(step.files)
    .filter((name) => step.core && name !== DESK)
    .map(pathOf);
  const why =
    `This handout has no stand-in for ${labelOf(step).toLowerCase()}'s desk, because it would give ` +
    `${labelOf(answered).toLowerCase()} away. Import handleSupportMessage from a step of your own.`;
  const desk = [
    "export const TRACE_SENSITIVE_DATA = false;",
    `export async function handleSupportMessage() { throw new Error(${JSON.stringify(why)}); }\n`,
  ];
  return [
    ...files.filter(([path]) => others.includes(path) || /\/types\.(js|d\.ts)$/.test(path)),
    [pathOf(DESK), Buffer.from(desk.join("\n"))],
  ];
}
