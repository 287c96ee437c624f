import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test, vi } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { findEarlierCause } from "../../grader/runner/blame.ts";
import { ensureBuild } from "../../grader/runner/build/current-build.ts";
import { spawnChild } from "../../grader/runner/processes/spawn.ts";
import { useGrader } from "../support/grading.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { atImport, FILE, inListInvoices } from "./edits.ts";

const { grader, grade, gradeAll } = await useGrader();

test("a spare process that fails before it has any work ends, and does not spin", async ({
  expect,
  onTestFinished,
}) => {
  const { child, scratchDir } = spawnChild((await ensureBuild()).dir, "subprocess");
  onTestFinished(() => void child.kill("SIGKILL"));
  // As when the grader ends while the spare is starting: its watchdog thread cannot start then.
  removeDir(scratchDir);
  const [code] = await once(child, "exit", { signal: AbortSignal.timeout(60_000) });
  expect(code).toBe(1);
});

describe.concurrent("one process for one step", () => {
  test("each step has its own, and each check starts with no global of the last", async ({
    expect,
  }) => {
    const code = `const key = Symbol.for("seen");
      console.log(process.pid, globalThis[key], globalThis.cache);
      globalThis[key] = globalThis.cache = true;`;
    const edits = { ...atImport(code), ...atImport(code, "03-triage/agents.ts") };
    const { steps } = await gradeAll("2-3", edits, { jobs: 1, isolated: true });
    const printed = steps.map(({ checks }) => [
      ...new Set(checks.map(({ output }) => output.split("\n")[0])),
    ]);
    const fresh = [expect.stringMatching(/^\d+ undefined undefined$/)];
    expect(printed).toEqual([fresh, fresh]);
    expect(printed[0]).not.toEqual(printed[1]);
  });

  test("an error from a short timer fails the check that set it, in its own step", async ({
    expect,
  }) => {
    const late = 'setTimeout(() => Promise.reject(new Error("late")), 30);';
    const { checks } = await grade("2", inListInvoices(late), { check: "lists-invoices" });
    expect(checks[0]).toMatchObject({ status: "failed", at: { file: `steps/${FILE}` } });
    expect(checks[0].message).toMatch(/nothing handled it/);
    expect(checks[0].detail.earlierStep).toBeUndefined();
  });
});

test("a plain grading runs in the spare process", async ({ expect }) => {
  const spare = await new Promise((resolve) =>
    grader.processes.startSpare(async (one) => resolve(one)),
  );
  const { checks } = await grade("2", atImport("console.log(process.pid);"), {
    check: "lists-invoices",
  });
  expect(checks[0].output).toContain(`${spare.process.child.pid}\n`);
});

describe("an earlier step is blamed", () => {
  const [first, second, third] = CORE_STEPS;
  const failed = (failure = {}) => ({ status: "failed", failure: { happened: "", ...failure } });

  test("when the failure and its cure both repeat", async ({ expect }) => {
    const passes = async (steps) => steps.includes(second);
    expect(await findEarlierCause(third, [], failed(), passes)).toBe(second);
    expect(
      await findEarlierCause(third, [], failed(), async (steps) => steps.includes(first)),
    ).toBe(first);
  });

  test.for([
    ["one lucky pass", [true, false, false]],
    ["a failure that does not come again", [true, true]],
  ])("but not for %s", async ([, results], { expect }) => {
    expect(
      await findEarlierCause(second, [], failed(), async () => results.shift()),
    ).toBeUndefined();
  });

  test("and never for an error made in the step's own file", async ({ expect }) => {
    const passes = vi.fn(async (steps) => steps.length > 0);
    expect(
      await findEarlierCause(third, [], failed({ liesInThisStep: true }), passes),
    ).toBeUndefined();
    expect(passes).not.toHaveBeenCalled();
  });
});

test("confined code reads its module and uses its scratch folder, and no more", async ({
  expect,
  onTestFinished,
}) => {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  const code = `import fs from "node:fs"; import cp from "node:child_process"; import { Worker } from "node:worker_threads";
    import * as mini from "zod/mini";
    const tries = [
      () => fs.readFileSync(import.meta.filename), () => fs.writeFileSync("scratch", typeof mini.string),
      () => fs.readFileSync(${JSON.stringify(join(REFERENCE_ROOT, FILE))}),
      () => fs.writeFileSync(${JSON.stringify(join(dir, "out"))}, ""),
      () => cp.execFileSync(process.execPath, ["-v"]), () => new Worker("", { eval: true }),
    ];
    console.log(tries.map((one) => { try { one(); return "yes"; } catch { return "no"; } }).join(" "));`;
  const { checks } = await grade("2", atImport(code), { check: "lists-invoices", confined: true });
  expect(checks[0]).toMatchObject({ status: "passed", output: "yes yes no no no no\n" });
  expect(existsSync(join(dir, "out"))).toBe(false);
});
