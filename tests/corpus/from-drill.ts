import { stepById } from "../../grader/course/course.ts";
import { readDrills } from "../../grader/teach/drills/catalogue.ts";
import { soundDesk, withBugs } from "../../grader/teach/drills/desk.ts";
import type { Edits } from "../support/submission.ts";

const DRILLS = readDrills();

/** The edits of an entry that is also a drill. They are kept once, in drills/. */
export function fromDrill(id: string): { drill: string; edits: Edits } {
  const drill = DRILLS.find((one) => one.id === id);
  if (!drill) throw new Error(`There is no drill ${id}.`);
  const sound = soundDesk([stepById(drill.stepId)]);
  const changed = Object.entries(withBugs(sound, [drill])).filter(
    ([path, text]) => text !== sound[path],
  );
  return { drill: id, edits: Object.fromEntries(changed) };
}
