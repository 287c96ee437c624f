import { realpathSync } from "node:fs";
import { type Step, stepsBefore } from "../course/course.ts";
import { stateOf } from "../course/step-state.ts";
import { REFERENCE_ROOT } from "../paths.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import type { LearnerModule } from "./learner-module.ts";

/** Decides which earlier steps the reference stands in for, when a step of a module is loaded. */
export async function viewOf(
  step: Step,
  module: LearnerModule,
  isolated = false,
): Promise<ModuleView> {
  const standIns: string[] = [];
  for (const earlier of stepsBefore(step)) {
    if (isolated || (await stateOf(earlier, module.root)) !== "started") standIns.push(earlier.id);
  }
  return { ...referenceView(step), root: module.root, standIns };
}

/** The reference by itself. */
export function referenceView(step: Step): ModuleView {
  const root = realpathSync(REFERENCE_ROOT);
  return { root, referenceRoot: root, stepId: step.id, standIns: [] };
}
