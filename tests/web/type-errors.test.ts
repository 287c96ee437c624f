import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { TypeChecker } from "../../grader/services/type-check/type-checker.ts";
import { makeProject, unwrapped, whenPrinted } from "../viewer/project.ts";

const TOOL = "01-one-agent/status-tool.ts";
const WRONG_TYPE = ["response.ok", "response.okay"];
const HARMLESS = [
  "export const getServiceStatus",
  'const port: number = "80";\nexport const getServiceStatus',
];

test("a failed grade shows the step's type errors", async () => {
  const project = makeProject({ [TOOL]: [WRONG_TYPE] });
  const { code, stdout } = await project.lab(["grade", "1"]);
  expect(code).toBe(1);
  expect(unwrapped(stdout)).toMatch(
    /1 type error .* steps\/01-one-agent\/status-tool.ts:\d+:\d+ Property 'okay' does not exist/,
  );
  expect(project.leftovers()).toEqual([]);
});

test("watch shows them after a verdict, which they do not change", async () => {
  const project = makeProject({ [TOOL]: [HARMLESS] });
  const watch = project.start(["watch", "1"]);
  onTestFinished(() => void watch.child.kill());
  await whenPrinted(watch, "not assignable to type 'number'");
  watch.child.stdin.write("q");
  expect((await watch.result).stdout).toMatch(
    /(\d+) of \1 passed.*Waiting for a save.*1 type error/s,
  );
  expect(project.leftovers()).toEqual([]);
});

test("a learner's tests are checked too, and a killed checker's folder is removed", async () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const left = fs.mkdtempSync(join(tmpdir(), `agents-workbook-types-${pid}-`));
  const types = new TypeChecker(REFERENCE_ROOT);
  onTestFinished(() => types.close());
  const path = "extras/testing/desk.test.ts";
  const text = `${fs.readFileSync(join(REFERENCE_ROOT, path))}\ntest("a", ({ openai }) => openai.requets);`;
  expect(await types.errorsOf({ path, text })).toMatchObject([
    { message: expect.stringContaining("'requets' does not exist") },
  ]);
  expect(await types.errorsOfStep(stepById("testing"))).toEqual([]);
  expect(fs.existsSync(left)).toBe(false);
});
