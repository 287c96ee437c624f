import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { contractPathsOf, currentCourse, type Step, stepsBefore } from "../course/course.ts";
import { isReadyToImport, replacedStubsOf } from "../course/step-state.ts";
import { UsageError } from "../errors.ts";
import { IS_HANDOUT, REFERENCE_ROOT } from "../paths.ts";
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
  const withheld: ModuleView["withheld"] = {};
  for (const earlier of stepsBefore(step)) {
    const isReplaced = Array.isArray(replaced) ? replaced.includes(earlier.id) : replaced;
    const isStarted = await isReadyToImport(earlier, module.root);
    if (!hasStandIn(earlier)) withheld[earlier.id] = isStarted ? "started" : "not-started";
    else if (isReplaced || !isStarted) standIns.push(earlier.id);
  }
  const stubs = [...stepsBefore(step), step].map((one) => replacedStubsOf(one, module.root));
  const replacedStubs = (await Promise.all(stubs)).flat();
  return { ...referenceView(step), root: module.root, standIns, withheld, replacedStubs };
}

/** A course's handout has none for the steps that it assigns. */
export function hasStandIn(step: Step): boolean {
  const isThere = (path: string): boolean =>
    existsSync(join(REFERENCE_ROOT, path.replace(/\.ts$/, ".js")));
  return !IS_HANDOUT || contractPathsOf(step).some(isThere);
}

/** Marks need the stand-ins: with them one bug is charged once, and only new work earns. */
export function canMark(): boolean {
  return currentCourse()
    .main.flatMap(stepsBefore)
    .every((step) => !currentCourse().main.includes(step) || hasStandIn(step));
}

export function refuseToMarkInHandout(): void {
  if (canMark()) return;
  throw new UsageError(
    "This handout has no stand-ins for the steps that it assigns, and marks need them. Run this from the whole workbook.",
  );
}

/** The reference by itself. */
export function referenceView(step: Step): ModuleView {
  const root = realpathSync(REFERENCE_ROOT);
  const own = currentCourse().ownLabs.get(step.id);
  const lab = own && { step, code: own.code };
  return { root, referenceRoot: root, stepId: step.id, standIns: [], lab };
}
