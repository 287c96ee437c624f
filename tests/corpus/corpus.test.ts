import { afterAll, describe, expect, test } from "vitest";
import { currentCourse } from "../../grader/course/course.ts";
import { Grader } from "../../grader/runner/grader.ts";
import { reuseProcesses } from "../support/reuse-processes.ts";
import { corpusOf, gradeEntry, misjudgement, pointsAtEdit } from "./corpus.ts";

const [grader, quick] = await Promise.all([Grader.open(), Grader.open()]);
reuseProcesses(quick);
// One pool of databases is enough for the two.
Object.assign(quick, { databases: grader.databases });
afterAll(() => Promise.all([grader.close(), quick.close()]));

const pointers = [];

/** An earlier entry may have spoilt a shared process, so a new one has the last word. */
async function gradeShared(step, entry) {
  const report = await gradeEntry(quick, step, entry);
  return misjudgement(entry, report) ? gradeEntry(grader, step, entry) : report;
}

for (const step of currentCourse().steps) {
  const { wrong, right } = await corpusOf(step);

  describe(step.id, () => {
    test("every check is the catcher of a wrong submission", () => {
      const catchers = new Set(wrong.map(({ caughtBy }) => caughtBy));
      const ids = grader.checksOf(step).map(({ id }) => id);
      expect([...catchers].sort()).toEqual(ids.sort());
    });

    for (const entry of wrong) {
      test.concurrent(`wrong: ${entry.name}`, async () => {
        const report = await gradeShared(step, entry);
        expect(misjudgement(entry, report)).toBeUndefined();
        pointers.push({ entry: `${step.id}: ${entry.name}`, isRight: pointsAtEdit(entry, report) });
      });
    }

    for (const entry of right) {
      test.concurrent(`right: ${entry.name}`, async () => {
        // A fault in the first use of a lab's own packages shows only in a new process.
        const report = await (step.packages?.length
          ? gradeEntry(grader, step, entry)
          : gradeShared(step, entry));
        expect(misjudgement(entry, report)).toBeUndefined();
      });
    }
  });
}

test('"Look at" names the edited file for most wrong submissions', ({ skip }) => {
  // A few that were picked by name say nothing of the share.
  skip(pointers.length < 500);
  const missed = pointers.filter(({ isRight }) => !isRight).map(({ entry }) => entry);
  expect(missed.length / pointers.length, missed.join("\n")).toBeLessThan(0.18);
});
