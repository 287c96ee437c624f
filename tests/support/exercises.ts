import { describe, test } from "vitest";
import { pristineFiles } from "../../grader/course/stubs.ts";
import { useGrader } from "./grading.ts";

/** Proves that each solution passes and each stub fails. */
export async function testExercises(steps, options = {}) {
  const { grade } = await useGrader();
  describe.concurrent.each(steps)("$id", (step) => {
    test("the solution passes under --strict", async ({ expect }) => {
      const report = await grade(step.id, {}, { strict: true, ...options });
      expect(report.checks.filter(({ status }) => status !== "passed")).toEqual([]);
      expect(report).toMatchObject({ status: "passed", standIns: [] });
    });

    test("a stub that is run fails, and names a TODO", async ({ expect }) => {
      const [path, text] = [...pristineFiles(step)].find(([name]) => name.endsWith(".ts"));
      const edits = { [path]: `${text}\nexport const touched = 1;\n` };
      const report = await grade(step.id, edits, { base: "stubs", ...options });
      expect(report.status).toBe("failed");
      expect(report.checks.some(({ status, at }) => status === "todo" && at?.line)).toBe(true);
    });
  });
}
