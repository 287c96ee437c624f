import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { projectFiles } from "../../grader/teach/project/project-files.ts";
import { runCli } from "../support/cli.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { leaksIn, lendPackages, newProject, read, scratchDir, snapshot, write } from "./project.ts";

const root = makeTempDir();
const bin = join(root, "workbook", "bin", "agents-workbook.js");
const runOwnCopy = (...args) => runCli(args, { cwd: root, bin });

beforeAll(async () => {
  expect((await runCli(["init", root, "--no-solutions"])).code).toBe(0);
  lendPackages(root);
});
afterAll(() => removeDir(root));

test("a handout has no solution source and no corpus", async () => {
  const files = await projectFiles({ isHandout: true });
  expect(leaksIn(files)).toEqual([]);
  expect(
    [...files.keys()].filter((path) => /solutions\/|corpus\/|tests\/|\.(map|tgz|zip)$/.test(path)),
  ).toEqual([]);
  // The same search does find them where they are.
  expect(leaksIn(await projectFiles({ isHandout: false }))).toContain(
    "workbook/solutions/04-guardrail/guardrail.ts",
  );
});

test("its stand-ins are minified, with no source map", () => {
  const standIns = readFiles(join(root, "workbook", "stand-ins"));
  expect([...standIns.keys()]).toContain("03-triage/agents.js");
  for (const [path, code] of standIns) {
    expect(path).toMatch(/\.js$/);
    expect(String(code)).not.toMatch(/sourceMappingURL|\/\*\*|^import \{/m);
  }
});

test("its own copy grades a late step on the stand-ins", async () => {
  const step = "07-docs-search";
  cpSync(join(PACKAGE_ROOT, "solutions", step), join(root, "steps", step), { recursive: true });
  const { code, stdout } = await runOwnCopy("grade", "7", "--json");
  expect(JSON.parse(stdout).steps[0]).toMatchObject({ status: "passed", standIns: { length: 6 } });
  expect(code).toBe(0);
});

test("whichever workbook runs in it says that there are no solutions", async () => {
  const args = ["grade", "--module", "solutions"];
  for (const result of [await runOwnCopy(...args), await runCli(args, { cwd: root })]) {
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("has no solutions") });
  }
});

test("its own copy makes the same handout again, and cannot update a project with solutions", async () => {
  const second = scratchDir();
  expect((await runOwnCopy("init", second)).stdout).toContain("a handout");
  expect(snapshot(second)).toEqual(snapshot(await newProject({ isHandout: true })));

  const whole = await newProject();
  expect((await runOwnCopy("update", whole)).code).toBe(2);
  expect(existsSync(join(whole, "workbook/solutions/03-triage/agents.ts"))).toBe(true);
});

test("its own copy does not take an edit of itself for the release", async () => {
  const path = "workbook/templates/gradescope/setup.sh";
  write(root, path, "# mine");
  expect((await runOwnCopy("update")).code).toBe(0);
  expect((await runCli(["update", root])).stdout).toContain(path);
  expect(read(root, path)).toBe("# mine");
});
