// One test file for all the claims, because loading the SDK costs more than they do.
import { expect, test } from "vitest";
import { currentCourse } from "../../grader/course/course.ts";
import { lessonOf } from "./claim.ts";
import "./solutions.ts";

import.meta.glob("./claims/*.ts", { eager: true });

test.for(currentCourse().steps)("$id gives the manifest's time, and lists no mistakes", (step) => {
  expect(lessonOf(step)).toContain(`_About ${step.minutes} minutes.`);
  expect(lessonOf(step)).not.toMatch(/usual mistakes/i);
});
