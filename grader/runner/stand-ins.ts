import { realpathSync } from "node:fs";
import { currentCourse, type Step, stepsBefore } from "../course/course.ts";
import { replacedStubsOf, stateOf } from "../course/step-state.ts";
import { REFERENCE_ROOT } from "../paths.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import type { LearnerModule } from "./learner-module.ts";

/** Decides which earlier steps the reference stands in for, when a step of a module is loaded. */
export async function viewOf(
  step: Step,
  module: LearnerModule,
  /** All of them, or those with these ids, started or not. */
  replaced: boolean | string[] = false,
): Promise<ModuleView> {
  const standIns: string[] = [];
  for (const earlier of stepsBefore(step)) {
    const isReplaced = Array.isArray(replaced) ? replaced.includes(earlier.id) : replaced;
    if (isReplaced || (await stateOf(earlier, module.root)) !== "started")
      standIns.push(earlier.id);
  }
  const stubs = [...stepsBefore(step), step].map((one) => replacedStubsOf(one, module.root));
  const replacedStubs = (await Promise.all(stubs)).flat();
  return { ...referenceView(step), root: module.root, standIns, replacedStubs };
}

/** The reference by itself. */
export function referenceView(step: Step): ModuleView {
  const root = realpathSync(REFERENCE_ROOT);
  const own = currentCourse().ownLabs.get(step.id);
  const lab = own && { step, code: own.code };
  return { root, referenceRoot: root, stepId: step.id, standIns: [], lab };
}
