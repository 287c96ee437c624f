import { expect, onTestFinished, test } from "vitest";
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
