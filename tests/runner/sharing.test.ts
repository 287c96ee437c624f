import { join } from "node:path";
import { describe, test } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { useGrader } from "../support/grading.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

const { grade, gradeAll } = await useGrader();

const ZOD = 'import { z } from "zod";';
const STEP_2 = "02-context/billing-tools.ts";
const STEP_3 = "03-triage/agents.ts";
const PRINT_PID = "console.log(process.pid);";

const atImport = (code) => [[ZOD, `${ZOD}\n${code}`]];
const pidsOf = ({ checks }) => [...new Set(checks.map(({ output }) => output))];

/** Step 3 is given the reference's step 2, so the learner's could reach it only through the process. */
const gradeInTurn = (second, third = "") =>
  gradeAll(
    "2-3",
    { [STEP_2]: atImport(PRINT_PID + second), [STEP_3]: atImport(PRINT_PID + third) },
    { jobs: 1, isolated: true },
  );

describe.concurrent("a process is handed on to a later step", () => {
  test("when all has passed in it", async ({ expect }) => {
    const { passed, steps } = await gradeInTurn("");
    expect(passed).toBe(true);
    expect(pidsOf(steps[1])).toEqual(pidsOf(steps[0]));
  });

  test.for([
    ["a new global", "globalThis.cache = {};"],
    ["a replaced method", "const { random } = Math; Math.random = () => random();"],
    ["a changed prototype", "Array.prototype.last ??= null;"],
    ["a running timer", "setInterval(() => {}, 1000);"],
  ])("but not with %s", async ([, leftover], { expect }) => {
    const { steps } = await gradeInTurn(leftover);
    expect(steps.map(({ status }) => status)).toEqual(["passed", "passed"]);
    expect(pidsOf(steps[1])).not.toContain(pidsOf(steps[0])[0]);
  });

  test("and a leftover that nobody saw fails no check", async ({ expect }) => {
    const { passed, steps } = await gradeInTurn(
      "z.globalRegistry.unseen = true;",
      'if (z.globalRegistry.unseen) throw new Error("left over");',
    );
    expect(passed).toBe(true);
    expect(pidsOf(steps[1])).not.toContain(pidsOf(steps[0])[0]);
  });
});

test("a process never goes back to an earlier step", async ({ expect }) => {
  const [second, third] = selectSteps(["2-3"]);
  const { steps } = await gradeAll(
    "2-3",
    { [STEP_2]: atImport(PRINT_PID), [STEP_3]: atImport(PRINT_PID) },
    { steps: [third, second], jobs: 1, isolated: true },
  );
  expect(steps.map(({ id }) => id)).toEqual([third.id, second.id]);
  expect(pidsOf(steps[1])).not.toContain(pidsOf(steps[0])[0]);
});

test.skipIf(process.platform === "win32").for([
  ["once fails no check", "!existsSync(mark)", "passed"],
  ["every time is a verdict", "true", "failed"],
])("Node crashing %s", async ([, when, status], { expect, onTestFinished }) => {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  const crash = `import { existsSync, writeFileSync } from "node:fs";
    const mark = ${JSON.stringify(join(dir, "crashed"))};
    if (${when}) { writeFileSync(mark, ""); process.kill(process.pid, "SIGBUS"); }`;
  const report = await grade("2", { [STEP_2]: atImport(crash) }, { check: "lists-invoices" });
  expect(report.status).toBe(status);
});

test("two processes give the report that one gives", async ({ expect }) => {
  const edits = {
    [STEP_2]: [...atImport(PRINT_PID), ["idempotencyKey });", "idempotencyKey: reason });"]],
  };
  const [alone, shared] = [
    await grade("2", edits, { jobs: 1 }),
    await grade("2", edits, { jobs: 2 }),
  ];
  const verdicts = ({ checks }) => checks.map(({ id, status, at }) => ({ id, status, at }));
  expect(alone.status).toBe("failed");
  expect(verdicts(shared)).toEqual(verdicts(alone));
  expect([pidsOf(alone).length, pidsOf(shared).length]).toEqual([1, 2]);
});
