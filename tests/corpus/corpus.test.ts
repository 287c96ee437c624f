import { afterAll, describe, expect, test } from "vitest";
import { currentCourse } from "../../grader/course/course.ts";
import { Grader } from "../../grader/runner/grader.ts";
import { corpusOf, gradeEntry, misjudgement } from "./corpus.ts";
import { reuseProcesses } from "./reuse-processes.ts";

const [grader, quick] = await Promise.all([Grader.open(), Grader.open()]);
reuseProcesses(quick);
// One pool of databases is enough for the two.
Object.assign(quick, { databases: grader.databases });
afterAll(() => Promise.all([grader.close(), quick.close()]));

for (const step of currentCourse().steps) {
  const { wrong, right } = await corpusOf(step);

  describe(step.id, () => {
    test("every check is the catcher of a wrong submission", () => {
      const catchers = new Set(wrong.map(({ caughtBy }) => caughtBy));
      const ids = grader.checksOf(step).map(({ id }) => id);
      expect([...catchers].sort()).toEqual(ids.sort());
    });

    const faultOf = async (entry, by) => misjudgement(entry, await gradeEntry(by, step, entry));

    // An earlier entry may have spoilt a shared process, so a new one has the last word.
    for (const entry of wrong) {
      test.concurrent(`wrong: ${entry.name}`, async () => {
        expect((await faultOf(entry, quick)) && (await faultOf(entry, grader))).toBeUndefined();
      });
    }

    // Always in a new process, where a fault in a package's first use would show.
    for (const entry of right) {
      test.concurrent(`right: ${entry.name}`, async () => {
        expect(await faultOf(entry, grader)).toBeUndefined();
      });
    }
  });
}
