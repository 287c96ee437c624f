// The course manifest. Folders, contracts and checks are named after a step's id.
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

/** Optional labs. Each may import from the core steps, and from no other extra. */
export const EXTRAS: Step[] = [
  steps.rawLoopLab,
  steps.approvalsLab,
  steps.fanOutLab,
  steps.handBackLab,
  steps.leakGuardsLab,
  steps.runControlLab,
  steps.otherProvidersLab,
  steps.costsLab,
  steps.doubleRefundLab,
  steps.testingLab,
  steps.evalsLab,
  steps.memoryLab,
  steps.injectionLab,
  steps.streamingLab,
  steps.mcpLab,
  steps.nightShiftLab,
];

export const ALL_STEPS: Step[] = [...CORE_STEPS, ...EXTRAS];

/** What a learner is led through, in order: the eight, unless a handout assigns others. */
export const MAIN_STEPS: Step[] = [...CORE_STEPS];

/** What a learner is shown: the main steps first. A handout with a course has only those. */
export const OFFERED_STEPS: Step[] = [...ALL_STEPS];

/** Adds an instructor's own lab to the lists above, in place of any of the same id. */
export function addLab(lab: Step): void {
  for (const list of [EXTRAS, ALL_STEPS]) {
    const index = list.findIndex(({ id }) => id === lab.id);
    list[index < 0 ? list.length : index] = lab;
  }
  STEPS_BY_FOLDER.set(folderOf(lab), lab);
}

export function assignSteps(ids: string[]): void {
  for (const list of [MAIN_STEPS, OFFERED_STEPS]) list.splice(0, list.length, ...ids.map(stepById));
}

/** What a learner types for a step: "4", or an extra's name. */
export function shortName(step: Step): string {
  return step.core ? String(CORE_STEPS.indexOf(step) + 1) : step.id;
}

/** "Step 4" or "Lab raw-loop". */
export function labelOf(step: Step): string {
  return `${step.core ? "Step" : "Lab"} ${shortName(step)}`;
}

/** The steps that a step may import from. */
export function stepsBefore(step: Step): Step[] {
  return CORE_STEPS.slice(0, step.core ? CORE_STEPS.indexOf(step) : step.buildsOn);
}

const STEPS_BY_FOLDER = new Map(ALL_STEPS.map((step) => [folderOf(step), step]));

export function stepById(id: string): Step {
  const step = ALL_STEPS.find((candidate) => candidate.id === id);
  if (!step) throw new Error(`The course has no step "${id}".`);
  return step;
}

/** A step's `files`, as paths within a module. */
export function contractPathsOf(step: Step): string[] {
  return Object.keys(step.files).map((name) => `${folderOf(step)}/${name}`);
}

/** The step whose folder holds a path within a module. */
export function stepOfPath(path: string): Step | undefined {
  const [first, second] = path.split("/", 2);
  return STEPS_BY_FOLDER.get(first ?? "") ?? STEPS_BY_FOLDER.get(`${first}/${second}`);
}
