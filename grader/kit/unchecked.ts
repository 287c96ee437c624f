import { NOT_CHECKED } from "../protocol/report.ts";
import type { World } from "./world.ts";

/** Lets a check pass in doubt, and tells the learner what was not checked and how to check it. */
export function noteUnchecked(world: World, what: string, howToCheck: string): void {
  world.note(`${NOT_CHECKED} ${what} ${howToCheck}`);
}
