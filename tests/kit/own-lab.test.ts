import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { BUILT_IN_COURSE, currentCourse, setCurrentCourse } from "../../grader/course/course.ts";
import { stagesOf } from "../../grader/course/stages.ts";
import { readFiles } from "../../grader/files.ts";
import { stepFiles } from "../../grader/project/handout/project-files.ts";
import { readSampleAnswers } from "../../grader/services/prove/sample-answers.ts";
import { openLab } from "../../grader/teach/labs/open-lab.ts";
import { StepFolder } from "../../grader/workspace/step-folder.ts";
import { scratchDir } from "../package/project.ts";
import { scaffolded } from "./own-lab.ts";

const PICTURE = Buffer.from("89504e470d0a1a0a0000000d49484452ff", "hex");

afterEach(() => setCurrentCourse(BUILT_IN_COURSE));

test("opening a lab makes a new course, and leaves the built-in one as it is", async () => {
  const { lab } = await openLab(scaffolded());
  expect(currentCourse().labs).toEqual([...BUILT_IN_COURSE.labs, lab.step]);
  expect(BUILT_IN_COURSE.steps).not.toContain(lab.step);
  expect(stagesOf(lab.step)).toHaveLength(3);
});

test("a picture is handed out and reset byte for byte", async () => {
  const { lab } = await openLab(scaffolded({ "stub/images/flow.png": PICTURE }));
  const path = "extras/library-desk/images/flow.png";
  expect(stepFiles([lab.step]).get(`steps/${path}`)).toEqual(PICTURE);
  const root = scratchDir();
  const folder = new StepFolder(lab.step, root, scratchDir());
  folder.reset();
  expect(readFiles(root).get(path)).toEqual(PICTURE);
  expect(folder.reset()).toEqual({ written: [], removed: [] });
});

test.each([
  [{ "stub/README.md": Buffer.from("\ufeff# Loans", "utf16le") }, "README.md is not UTF-8"],
  [{ "stub/film.gif": Buffer.alloc(2 ** 21 + 1) }, "film.gif is over the limit of 2 MB"],
  [{ "stub/README.md": ["## Stage 3", "## Part 3"] }, "waits-for-approval is in stage 3, but"],
  [{ "stub/README.md": ["## Stage 3", "## Stage 4"] }, "They are 1, 2, 4"],
  [{ "stub/README.md": ["## Try it", "## Stage 4: More"] }, "Stage 4 of stub/README.md has no"],
  [{ "checks.ts": 'export * from "./wrong/no-approval/tools.ts";' }, "imports wrong/no-approval"],
])("a lab is refused with its cause: %#", async (changes, cause) => {
  await expect(openLab(scaffolded(changes))).rejects.toThrow(cause);
});

test.each([
  ["wrong/desk.ts", "needs a folder of its own"],
  ["wrong/typo/dsek.ts", "wrong/typo replaces no file"],
])("an answer at %s is refused", async (path, cause) => {
  const dir = scaffolded({ [path]: "export {};" });
  const lab = await openLab(dir);
  expect(() => readSampleAnswers(dir, "wrong", lab)).toThrow(cause);
  rmSync(join(dir, path));
  expect(readSampleAnswers(dir, "wrong", lab)).toHaveLength(2);
});
