import { isAbsolute, join, relative, sep } from "node:path";
import { folderOf, stepOfPath } from "../course/course.ts";
import type { LabCode } from "../course/own-lab.ts";

/** A learner's module as one step sees it: their files, with some earlier steps stood in for. */
export interface ModuleView {
  /** The real path of the learner's folder of steps. */
  root: string;
  referenceRoot: string;
  stepId: string;
  /** The ids of the steps whose contract files come from the reference. */
  standIns: string[];
  /** Earlier steps that a handout has no stand-in for, by id. The learner's own always run. */
  withheld?: Record<string, "started" | "not-started">;
  /** Untouched stubs that give way to a JavaScript file of the same name, by path. */
  replacedStubs?: string[];
  /** Where the step is an instructor's own lab. */
  lab?: LabCode;
}

export interface ModuleFile {
  /** Within the module, with forward slashes. */
  path: string;
  isStandIn: boolean;
}

/** Places a file on disk in the view, or gives undefined for one that is no part of it. */
export function placeFile(view: ModuleView, file: string): ModuleFile | undefined {
  const own = pathWithin(view.root, file);
  const reference = pathWithin(view.referenceRoot, file);
  // The deeper root is the owner, should one lie within the other.
  if (reference !== undefined && (own === undefined || reference.length < own.length)) {
    return { path: reference, isStandIn: true };
  }
  return own === undefined ? undefined : { path: own, isStandIn: false };
}

/** Whether the contract names this file in a step that is stood in for. */
export function isStoodIn(view: ModuleView, path: string): boolean {
  const id = stepOfPath(path)?.id ?? "";
  return view.standIns.includes(id) && !view.withheld?.[id] && isInContract(path);
}

export function isInContract(path: string): boolean {
  const step = stepOfPath(path);
  if (!step) return false;
  const stem = (name: string): string => name.replace(/\.m?[jt]s$/, "");
  return Object.keys(step.files).some((name) => `${folderOf(step)}/${stem(name)}` === stem(path));
}

export function diskPath(view: ModuleView, { path, isStandIn }: ModuleFile): string {
  return join(isStandIn ? view.referenceRoot : view.root, path);
}

export function pathWithin(root: string, file: string): string | undefined {
  const parts = relative(root, file).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
}
