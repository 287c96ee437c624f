import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contractPathsOf, currentCourse } from "../grader/course/course.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { useGrader } from "./support/grading.ts";
import { reuseProcesses } from "./support/reuse-processes.ts";

// gpt-5 always reasons, and refuses a history in which an item has lost its reasoning.
// The grader clears the variable, so each file of a step's contract sets it before all else.
const edits = {
  "use-gpt-5.ts": 'process.env.OPENAI_DEFAULT_MODEL = "gpt-5";',
  ...Object.fromEntries(
    currentCourse()
      .steps.flatMap(contractPathsOf)
      .filter((path) => path.endsWith(".ts"))
      .map((path) => {
        const toRoot = "../".repeat(path.split("/").length - 1);
        const source = readFileSync(join(PACKAGE_ROOT, "solutions", path), "utf8");
        return [path, `import "${toRoot}use-gpt-5";\n${source}`];
      }),
  ),
};

const { grader, grade } = await useGrader();
reuseProcesses(grader);
// These two labs name their own models.
const steps = currentCourse().steps.filter(
  ({ id }) => !["raw-loop", "other-providers"].includes(id),
);

test.for(steps)("$id passes with a reasoning model as the default", async (step) => {
  const { checks } = await grade(step.id, edits, { strict: true });
  const failures = checks.filter(({ status }) => status !== "passed");

  expect(failures.map(({ id, message }) => `${id}: ${message}`)).toEqual([]);
});
