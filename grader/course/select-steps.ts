import { UsageError } from "../errors.ts";
import { CORE_STEPS, currentCourse, folderOf, type Step, shortName } from "./course.ts";
import { stageName, stagesOf } from "./stages.ts";

/** A step, or one stage of it. */
export interface Place {
  step: Step;
  stage?: number;
}

const STAGE_NAME = /^(.+)\.(\d+)$/;

/** The steps that the arguments name, in course order. A stage names its step, and none the main steps. */
export function selectSteps(args: string[]): Step[] {
  if (args.length === 0) return currentCourse().main;
  const chosen = new Set(args.flatMap(placesNamedBy).map(({ step }) => step));
  return currentCourse().steps.filter((step) => chosen.has(step));
}

/** For whatever gives marks, which a stage does not have. */
export function refuseStages(args: string[]): void {
  const stage = args.find((arg) => STAGE_NAME.test(arg));
  if (!stage) return;
  const { step } = selectPlace(stage);
  throw new UsageError(
    `Marks are for whole steps, and ${stage} is a stage. Name its step: ${shortName(step)}`,
  );
}

/** For commands that work on a single step. */
export function selectStep(arg: string): Step {
  return selectPlace(arg).step;
}

export function selectPlace(arg: string): Place {
  const [place, ...others] = placesNamedBy(arg);
  if (!place || others.length > 0) throw new UsageError(`Name one step, not "${arg}".`);
  return place;
}

/** The stages that the arguments name, for each step that they do not name whole as well. */
export function selectStages(args: string[]): Map<Step, number[]> {
  const places = args.flatMap(placesNamedBy);
  const stages = new Map<Step, number[]>();
  for (const { step, stage } of places) {
    if (stage) stages.set(step, [...(stages.get(step) ?? []), stage]);
  }
  for (const { step, stage } of places) if (!stage) stages.delete(step);
  return stages;
}

function placesNamedBy(arg: string): Place[] {
  const [, name, number] = STAGE_NAME.exec(arg) ?? [];
  if (!name) return stepsNamedBy(arg).map((step) => ({ step }));
  const [step, ...others] = stepsNamedBy(name);
  if (!step || others.length > 0) {
    throw new UsageError(`A stage belongs to one step, as in 4.2. "${arg}" names several.`);
  }
  const stages = stagesOf(step);
  if (stages[Number(number) - 1]) return [{ step, stage: Number(number) }];
  const valid = stages.map(({ title }, index) => `  ${stageName(step, index + 1)}  ${title}`);
  throw new UsageError(`There is no stage "${arg}". The stages are:\n${valid.join("\n")}`);
}

function stepsNamedBy(arg: string): Step[] {
  // Tab completion gives "steps/04-guardrail/".
  const name = arg
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^(\.\/)?steps\/|\/$/g, "");
  if (name === "extras") return currentCourse().labs;

  const range = /^(\d+)(?:-(\d+))?$/.exec(name);
  if (range) {
    const first = Number(range[1]);
    const last = Number(range[2] ?? first);
    const isValid = first >= 1 && first <= last && last <= CORE_STEPS.length;
    if (isValid) return CORE_STEPS.slice(first - 1, last);
  }
  const step = currentCourse().steps.find((candidate) =>
    [candidate.id, folderOf(candidate), candidate.id.replace(/^\d+-/, "")].includes(name),
  );
  if (step) return [step];
  throw new UsageError(`There is no step "${arg}". The steps are:\n${validSteps()}`);
}

function validSteps(): string {
  const { labs } = currentCourse();
  return [
    ...CORE_STEPS.map((step) => `  ${shortName(step)}  ${step.id}`),
    `A range such as 1-4 works too, or a stage such as 4.2${labs.length > 0 ? ", or `extras`, or a lab:" : "."}`,
    ...labs.map((step) => `  ${step.id}`),
  ].join("\n");
}
