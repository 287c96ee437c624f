// A step, and where its files are.
import type { Contract, ExportName, ExportType, Step } from "./contract/define-step.ts";

export type { Contract, ExportName, ExportType, Step };

/** A step's folder within a module, with forward slashes. */
export function folderOf(step: Step): string {
  return step.core ? step.id : `extras/${step.id}`;
}

/** The path, within a module, of the file that holds one of a step's exports. */
export function fileOf<Files extends Contract>(step: Step<Files>, name: ExportName<Files>): string {
  const file = Object.keys(step.files).find((file) => step.files[file]?.includes(name));
  if (!file) throw new Error(`The contract of ${step.id} has no export named ${name}.`);
  return `${folderOf(step)}/${file}`;
}
