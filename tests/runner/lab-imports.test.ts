import { expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { prerequisiteOf } from "../../grader/course/lab-map.ts";
import { standInsText } from "../../grader/course/stand-ins-text.ts";
import { stateOf } from "../../grader/course/step-state.ts";
import { releasedTexts } from "../../grader/course/stubs.ts";
import { useGrader } from "../support/grading.ts";
import { withSubmission } from "../support/submission.ts";

const { grade } = await useGrader();
const FILTER = "extras/injection/link-filter.ts";
const CHECK = { check: "keeps-answers" };

test.each([
  ["missing", null],
  ["the stub", releasedTexts(FILTER)[0]],
])("the reference stands in for a lab whose added file is %s", async (_, text) => {
  const report = await grade("night-shift", { [FILTER]: text }, CHECK);
  expect(report).toMatchObject({ status: "passed", standIns: ["injection"] });
});

test("a lab runs on the learner's own earlier lab, and a bug there is blamed on it", async () => {
  const edits = { [FILTER]: 'export const withoutLinks = () => "Removed.";' };
  const { checks, standIns } = await grade("night-shift", edits, CHECK);
  expect(standIns).toEqual([]);
  expect(checks.find(({ id }) => id === CHECK.check).detail.earlierStep).toBe("injection");
});

test("a lab may not import one that it does not come after", async () => {
  const edits = { "extras/night-shift/night-desk.ts": 'export * from "../memory/desk";' };
  const { checks } = await grade("night-shift", edits, CHECK);
  expect(checks.find(({ id }) => id === CHECK.check).message).toMatch(/these labs:\s+injection/);
});

test("stubs that were handed out before a file was added are still not started", async () => {
  const stateWithout = (module) => stateOf(stepById("injection"), module.root);
  const state = await withSubmission({ base: "stubs", edits: { [FILTER]: null } }, stateWithout);
  expect(state).toBe("untouched");
});

test("an earlier lab is named as a lab", () => {
  expect(prerequisiteOf(stepById("night-shift"))).toBe("after step 8 and injection");
  expect(standInsText(["01-one-agent", "injection"])).toContain("step 1 and lab injection.");
});
