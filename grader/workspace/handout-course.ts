// A handout made with `init --course` holds its course in its copy of the workbook.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { BUILT_IN_COURSE, courseOf, setCurrentCourse, withOwnLab } from "../course/course.ts";
import type { OwnLab } from "../course/own-lab.ts";
import { COPY_FOLDER, projectRoot } from "../paths.ts";
import { readStored } from "./stored-file.ts";

/** A course file, whose steps are listed by id and whose labs are packed. */
export const PACKED_COURSE = "course.json";
export const PACKED_VERSION = 1;

/** Makes every command see the steps that the project was assigned, and its instructor's labs. */
export function adoptHandoutCourse(): void {
  const copy = join(projectRoot(), COPY_FOLDER);
  if (!existsSync(join(copy, PACKED_COURSE))) return;
  const schema = z.object({ steps: z.record(z.string(), z.unknown()), labs: z.array(z.string()) });
  const { steps, labs } = readStored(join(copy, PACKED_COURSE), PACKED_VERSION, schema);
  const ownLabs = labs.map((path) => readPackedLab(join(copy, path)));
  const course = ownLabs.reduce(withOwnLab, BUILT_IN_COURSE);
  setCurrentCourse(courseOf({ ...course, assigned: Object.keys(steps) }));
}

export function readPackedLab(file: string): OwnLab {
  const lab = z.custom<OwnLab>((value) => typeof (value as Partial<OwnLab>)?.code === "string");
  return readStored(file, PACKED_VERSION, z.object({ lab })).lab;
}
