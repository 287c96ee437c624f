import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { currentCourse } from "../grader/course/course.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { corpusOf } from "./corpus/corpus.ts";
import { replaceEach } from "./support/submission.ts";

// Grades nothing, so a change to solutions/ learns in a second which entries it has broken.
test.for(currentCourse().steps)(
  "every edit in the corpus of $id applies to the solutions",
  async (step) => {
    const { wrong, right } = await corpusOf(step);
    for (const { name, edits } of [...wrong, ...right].filter(({ base }) => !base)) {
      for (const [path, edit] of Object.entries(edits)) {
        if (!Array.isArray(edit)) continue;
        const source = readFileSync(join(PACKAGE_ROOT, "solutions", path), "utf8");
        expect.soft(() => replaceEach(path, source, edit), name).not.toThrow();
      }
    }
  },
);
