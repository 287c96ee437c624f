import { canTalkTo } from "../../course/contract/desk.ts";
import { CORE_STEPS, currentCourse, labelOf, type Step, stepById } from "../../course/course.ts";
import { stateOf } from "../../course/step-state.ts";
import { UsageError } from "../../errors.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { viewOf } from "../../runner/stand-ins.ts";

const FIRST_DESK = stepById("04-guardrail");
const AFTER_FIRST_DESK = stepById("05-tracing");
const DOCS_STEP = stepById("07-docs-search");

/** Whose code answers, and the steps that it sees. */
export interface DeskChoice {
  step: Step;
  view: ModuleView;
}

/** Whether a step's code may search the product docs, which a real API must then be given. */
export function needsDocs(step: Step): boolean {
  if (step.core) return isFrom(step, DOCS_STEP);
  const number = CORE_STEPS.indexOf(DOCS_STEP) + 1;
  return (step.buildsOn ?? 0) >= number || (step.after ?? 0) > number;
}

function isFrom(step: Step, first: Step): boolean {
  return CORE_STEPS.indexOf(step) >= CORE_STEPS.indexOf(first);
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

/** Whatever a step or a lab has to talk to. */
export async function exerciseOf(step: Step, module: LearnerModule): Promise<DeskChoice> {
  expectTalk(step);
  return { step, view: await viewOf(step, module) };
}

export function expectTalk(step: Step): void {
  if (canTalkTo(step)) return;
  const advice = currentCourse().ownLabs.has(step.id) ? " Its checks.ts exports no talk." : "";
  throw new UsageError(`${labelOf(step)} has no agent to talk to.${advice}`);
}

/** A numbered step's whole desk. Steps before the first that has one get the reference's, around their agents. */
export async function deskOf(step: Step | undefined, module: LearnerModule): Promise<DeskChoice> {
  if (step && isFrom(step, FIRST_DESK)) return exerciseOf(step, module);
  const view = await viewOf(AFTER_FIRST_DESK, module);
  const standIns = [...new Set([...view.standIns, FIRST_DESK.id])];
  return { step: FIRST_DESK, view: { ...view, standIns } };
}
