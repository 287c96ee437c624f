import { CORE_STEPS, labelOf, type Step, stepById } from "../../course/course.ts";
import { stateOf } from "../../course/step-state.ts";
import { UsageError } from "../../errors.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { viewOf } from "../../runner/stand-ins.ts";

const FIRST_DESK = stepById("04-guardrail");
const AFTER_FIRST_DESK = stepById("05-tracing");

/** Whose `handleSupportMessage` answers, and the steps that it sees. */
export interface DeskChoice {
  step: Step;
  view: ModuleView;
}

export function isFrom(step: Step, firstId: string): boolean {
  return CORE_STEPS.indexOf(step) >= CORE_STEPS.indexOf(stepById(firstId));
}

/** The latest core step, up to `last`, in which there is work. */
export async function latestStarted(
  module: LearnerModule,
  last = CORE_STEPS.at(-1) as Step,
): Promise<Step | undefined> {
  for (const step of CORE_STEPS.slice(0, CORE_STEPS.indexOf(last) + 1).reverse()) {
    if ((await stateOf(step, module.root)) === "started") return step;
  }
  return undefined;
}

/** A step's own desk. Steps before the first that has one get the reference's, around their agents. */
export async function deskOf(step: Step | undefined, module: LearnerModule): Promise<DeskChoice> {
  if (step && !CORE_STEPS.includes(step)) {
    throw new UsageError(`${labelOf(step)} has no support desk. Name a step from 1 to 8.`);
  }
  if (step && isFrom(step, FIRST_DESK.id)) return { step, view: await viewOf(step, module) };
  const view = await viewOf(AFTER_FIRST_DESK, module);
  const standIns = [...new Set([...view.standIns, FIRST_DESK.id])];
  return { step: FIRST_DESK, view: { ...view, standIns } };
}
