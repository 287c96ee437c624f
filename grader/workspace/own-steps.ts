import { realpathSync } from "node:fs";
import { join } from "node:path";
import { folderOf, type Step } from "../course/course.ts";
import { callerDir, projectRoot } from "../paths.ts";
import { pathWithin } from "../protocol/module-view.ts";
import { type LearnerModule, resolveModule } from "../runner/learner-module.ts";

/** The project's `steps/`, whatever LAB_MODULE says. No command writes to any other module. */
export function ownSteps(): LearnerModule {
  return resolveModule("steps");
}

export function isOwnSteps({ root }: LearnerModule): boolean {
  try {
    return root === realpathSync(join(projectRoot(), "steps"));
  } catch {
    return false;
  }
}

/** A step's folder, or a file in it, as the learner would type it. */
export function shownPath({ label }: LearnerModule, step: Step, name?: string): string {
  return [label, folderOf(step), name].filter(Boolean).join("/");
}

/** A path on disk, as short as it can be typed from where the learner is. */
export function shortPath(path: string): string {
  return pathWithin(callerDir(), path) ?? path;
}
