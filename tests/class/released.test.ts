// A results folder that release 1.1.0 wrote, for a Canvas class with a late learner and an override.
import { cpSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readCourseFile } from "../../grader/teach/marks/course-file.ts";
import { term, zip } from "./courses.ts";

const SAMPLE = join(import.meta.dirname, "../released/1.1.0/class");
const scheme = await readCourseFile(join(SAMPLE, "course.yaml"));

function released() {
  const given = term({ scheme });
  cpSync(SAMPLE, given.out, { recursive: true });
  renameSync(join(given.out, "state"), join(given.out, ".workbook-class"));
  return given;
}

test("its work, verdicts, roster and overrides are all there", async () => {
  const { mark, out } = released();
  const late = { "twosam_LATE_104_9100_steps.zip": await zip("right") };
  const { upload, changed, graded } = await mark(late, { only: ["104"] });
  expect(upload).toEqual({ 101: 60, 102: 48.6, 103: 24, 104: 54 });
  expect([changed, graded]).toEqual([
    [expect.stringContaining("Two, Sam: from no mark to 27 of 30")],
    ["right"],
  ]);
  expect(readdirSync(out)).not.toContain("edited");
  expect((await mark(late)).graded).toEqual(
    Array(2).fill(expect.stringContaining("requestRefund")),
  );
});

test.each([
  [{ steps: [{ ...scheme.steps[0], points: 10 }] }, "was 02-context (30)"],
  [{ latePenalty: undefined }, "latePenalty: was 10%"],
])("it is not marked by other rules than it was", async (change, message) => {
  const download = { "104.zip": await zip("right") };
  await expect(released().mark(download, { scheme: { ...scheme, ...change } })).rejects.toThrow(
    message,
  );
});
