// The course manifest. Folders, contracts and checks are named after a step's id.
import { BUILT_IN_LABS } from "./labs/index.ts";
import type { OwnLab } from "./own-lab.ts";
import { folderOf, type Step } from "./step.ts";
import * as steps from "./steps/index.ts";

export { folderOf, type Step };

export const CORE_STEPS: Step[] = [
  steps.oneAgentStep,
  steps.contextStep,
  steps.triageStep,
  steps.guardrailStep,
  steps.tracingStep,
  steps.sessionsStep,
  steps.docsSearchStep,
  steps.failureDrillsStep,
];

/** The exercises of one project. It is never changed: the `with` functions give a new course. */
export interface Course {
  /** Optional labs. Each may import from the numbered steps, and from the labs that it comes after. */
  readonly labs: Step[];
  /** The numbered steps, and then the labs. */
  readonly steps: Step[];
  /** The ids that a handout assigns, in order. */
  readonly assigned?: string[];
  /** What a learner is led through, in order: the eight, unless a handout assigns others. */
  readonly main: Step[];
  /** What a learner is shown: the main steps first. A handout with a course has only those. */
  readonly offered: Step[];
  /** The checks and stubs of the labs that an instructor wrote, by id. */
  readonly ownLabs: ReadonlyMap<string, OwnLab>;
}

export function courseOf({
  labs,
  assigned,
  ownLabs = new Map(),
}: Pick<Course, "labs"> & Partial<Pick<Course, "assigned" | "ownLabs">>): Course {
  const steps = [...CORE_STEPS, ...labs];
  const main = assigned?.map((id) => findStep(steps, id));
  return { labs, steps, assigned, main: main ?? CORE_STEPS, offered: main ?? steps, ownLabs };
}

/** The course with one more lab, in place of any of the same id. */
export function withLab(course: Course, lab: Step): Course {
  const index = course.labs.findIndex(({ id }) => id === lab.id);
  const labs = index < 0 ? [...course.labs, lab] : course.labs.with(index, lab);
  return courseOf({ ...course, labs });
}

export function withOwnLab(course: Course, lab: OwnLab): Course {
  const ownLabs = new Map([...course.ownLabs, [lab.step.id, lab]]);
  return withLab({ ...course, ownLabs }, lab.step);
}

export const BUILT_IN_COURSE = courseOf({ labs: BUILT_IN_LABS });

let current = BUILT_IN_COURSE;

/** The course that this process works on: the built-in one, or that of a handout or course file. */
export function currentCourse(): Course {
  return current;
}

export function setCurrentCourse(course: Course): void {
  current = course;
}

/** What a learner types for a step: "4", or an extra's name. */
export function shortName(step: Step): string {
  return step.core ? String(CORE_STEPS.indexOf(step) + 1) : step.id;
}

/** "Step 4" or "Lab raw-loop". */
export function labelOf(step: Step): string {
  return `${step.core ? "Step" : "Lab"} ${shortName(step)}`;
}

/** The steps and labs that a step may import from, each after those that it needs. */
export function stepsBefore(step: Step): Step[] {
  const numbered = CORE_STEPS.slice(0, step.core ? CORE_STEPS.indexOf(step) : step.buildsOn);
  return [...numbered, ...labsBefore(step)];
}

export function labsBefore({ afterLabs = [] }: Step): Step[] {
  return [...new Set(afterLabs.flatMap((lab) => [...labsBefore(lab), lab]))];
}

/** A handout lists only the labs that it assigns, and these may import others. */
function knownSteps(): Step[] {
  return [...current.steps, ...current.labs.flatMap(labsBefore)];
}

export function stepById(id: string): Step {
  return findStep(knownSteps(), id);
}

function findStep(steps: Step[], id: string): Step {
  const step = steps.find((candidate) => candidate.id === id);
  if (!step) throw new Error(`The course has no step "${id}".`);
  return step;
}

/** A step's `files`, as paths within a module. */
export function contractPathsOf(step: Step): string[] {
  return Object.keys(step.files).map((name) => `${folderOf(step)}/${name}`);
}

/** The step whose folder holds a path within a module. */
export function stepOfPath(path: string): Step | undefined {
  return knownSteps().find((step) => `${path}/`.startsWith(`${folderOf(step)}/`));
}
