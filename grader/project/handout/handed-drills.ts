import { stepById } from "../../course/course.ts";
import { type Files, inFolder, readFiles } from "../../files.ts";
import { DRILLS_FOLDER, drillsRoot } from "../../teach/drills/catalogue.ts";
import { DESK_FOLDER, filesOfDesk, soundDesk } from "../../teach/drills/desk.ts";

/** The drills of these steps, with the reference code that they are made from. */
export function handedDrills(stepIds: string[]): Files {
  const drills = stepIds.flatMap((id) => [...readFiles(drillsRoot(), `${id}.yaml`)]);
  const desk = inFolder(DESK_FOLDER, filesOfDesk(soundDesk(stepIds.map(stepById))));
  return inFolder(DRILLS_FOLDER, new Map([...drills, ...desk]));
}
