import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Files, jsonFile } from "../../files.ts";
import { readCourseFile } from "../../teach/marks/course-file.ts";
import type { Scheme } from "../../teach/marks/scheme.ts";
import { PACKED_COURSE, PACKED_VERSION } from "../../workspace/handout-course.ts";

/** A course as a copy of the workbook holds it: a course file, and its labs without their solutions. */
export function packedCourse({ steps, labs = [], ...settings }: Scheme): Files {
  const packed = labs.map(
    ({ lab }) => [`labs/${lab.step.id}.json`, jsonFile({ version: PACKED_VERSION, lab })] as const,
  );
  const course = {
    version: PACKED_VERSION,
    ...settings,
    labs: packed.map(([path]) => path),
    steps: Object.fromEntries(
      steps.map(({ step, points, weights }) => [step.id, { points, checks: weights }]),
    ),
  };
  return new Map([[PACKED_COURSE, jsonFile(course)], ...packed]);
}

/** The course that a copy of the workbook was handed out with, if any. */
export async function courseIn(copy: string): Promise<Scheme | undefined> {
  const file = join(copy, PACKED_COURSE);
  return existsSync(file) ? readCourseFile(file) : undefined;
}
