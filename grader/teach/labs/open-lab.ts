import { statSync } from "node:fs";
import { currentCourse, setCurrentCourse, withOwnLab } from "../../course/course.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { readPackedLab } from "../../workspace/handout-course.ts";
import { type OpenLab, readLabFolder } from "./lab-folder.ts";

export type { OpenLab };

/** Reads an instructor's lab, from its folder or as a handout holds it, and adds it to the course. */
export async function openLab(path: string): Promise<OpenLab> {
  try {
    const isPacked = path.endsWith(".json") && statSync(path).isFile();
    const opened = isPacked
      ? { lab: readPackedLab(path), solution: new Map() }
      : await readLabFolder(path);
    refuseTakenName(opened.lab.step.id);
    setCurrentCourse(withOwnLab(currentCourse(), opened.lab));
    return opened;
  } catch (error) {
    throw new UsageError(`The lab ${path} cannot be used.\n${messageOf(error)}`);
  }
}

export function refuseTakenName(id: string): void {
  const names = currentCourse()
    .steps.filter((step) => !currentCourse().ownLabs.has(step.id))
    .map((step) => step.id.replace(/^\d+-/, ""));
  if (![...names, "extras"].includes(id)) return;
  throw new UsageError(`The workbook has a step called "${id}". Give the lab another id.`);
}
