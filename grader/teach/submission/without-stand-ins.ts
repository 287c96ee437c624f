import { CORE_STEPS, labelOf } from "../../course/course.ts";
import { pathsThatStart, stubPathsOf } from "../../course/step-state.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { standInsRunBy } from "../stand-ins/find-stand-ins.ts";
import type { Work } from "./read-work.ts";
import { listed } from "./refusal.ts";

/** A step that runs a handout's stand-in is nobody's work. Its stubs take its place. */
export async function withoutStandIns(work: Work): Promise<Work> {
  const files = new Map(work.files);
  const remarks = [...work.remarks];
  // In order, so that no step pays for what an earlier one loads.
  for (const step of CORE_STEPS) {
    const found = await standInsRunBy(step, files);
    if (found.length === 0) continue;
    for (const path of pathsThatStart(step)) files.delete(path);
    for (const path of stubPathsOf(step))
      files.set(path, Buffer.from(releasedTexts(path)[0] ?? ""));
    remarks.push(
      `${labelOf(step)} counts as not started: it runs a handout's stand-in, which is not work (${listed(found)}).`,
    );
  }
  return { files, remarks };
}
