import { afterAll, describe, expect, test } from "vitest";
import { currentCourse } from "../../grader/course/course.ts";
import { Grader } from "../../grader/runner/grader.ts";
import { corpusOf, gradeEntry, misjudgement } from "./corpus.ts";

const grader = await Grader.open();
afterAll(() => grader.close());

for (const step of currentCourse().steps) {
  const { wrong, right } = await corpusOf(step);

  describe(step.id, () => {
    test("every check is the catcher of a wrong submission", () => {
      const catchers = new Set(wrong.map(({ caughtBy }) => caughtBy));
      const ids = grader.checksOf(step).map(({ id }) => id);
      expect([...catchers].sort()).toEqual(ids.sort());
    });

    for (const entry of [...wrong, ...right]) {
      test.concurrent(`${"caughtBy" in entry ? "wrong" : "right"}: ${entry.name}`, async () => {
        expect(misjudgement(entry, await gradeEntry(grader, step, entry))).toBeUndefined();
      });
    }
  });
}
