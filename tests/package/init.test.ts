import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { autograderFiles } from "../../grader/project/handout/autograder.ts";
import { createProject } from "../../grader/project/handout/create-project.ts";
import { projectFiles } from "../../grader/project/handout/project-files.ts";
import { scaffoldLab } from "../../grader/project/lab-scaffold.ts";
import { openLab } from "../../grader/teach/labs/open-lab.ts";
import { schemeFor } from "../../grader/teach/marks/scheme.ts";
import { runCli } from "../support/cli.ts";
import { read, scratchDir, snapshot, write } from "./project.ts";

describe("init", () => {
  test("lays out, in a repository that is still empty, a project whose eight steps are not started", async () => {
    const cwd = scratchDir();
    mkdirSync(join(cwd, "my café/desk/.git"), { recursive: true });
    const made = await runCli(["init", "my café/desk"], { cwd });
    expect(made).toMatchObject({ code: 0, stdout: expect.stringContaining('cd "my café/desk"') });

    const root = join(cwd, "my café", "desk");
    for (const path of [".gitignore", "README.md", "tsconfig.json", "workbook/solutions"]) {
      expect(existsSync(join(root, path)), path).toBe(true);
    }
    const graded = await runCli(["grade", "--json"], { cwd: root });
    expect(JSON.parse(graded.stdout).steps.map(({ status }) => status)).toEqual(
      CORE_STEPS.map(() => "not-started"),
    );
  });

  test.each([
    ["desk", /not empty \(README.md\)/],
    ["desk/README.md", /is a file/],
    ["desk/README.md/below", /Cannot make a project/],
  ])("refuses %s, and changes nothing", async (dir, cause) => {
    const cwd = scratchDir();
    write(cwd, "desk/README.md", "mine");
    const before = snapshot(cwd);
    await expect(createProject(join(cwd, dir), { isHandout: false })).rejects.toThrow(cause);
    expect(snapshot(cwd)).toEqual(before);
  });
});

test.each([
  ["Order Tracking", /lower case with hyphens/],
  ["guardrail", /has a step called "guardrail"/],
])("scaffold refuses the name %s", (name, cause) => {
  expect(() => scaffoldLab(join(scratchDir(), name))).toThrow(cause);
});

test("a lab whose checks would carry its solution to learners is refused", async () => {
  const dir = join(scratchDir(), "orders");
  scaffoldLab(dir);
  write(dir, "checks.ts", 'export { frontDesk } from "./solution/desk.ts";');
  await expect(openLab(dir)).rejects.toThrow("imports solution/");
});

test("an autograder has exact versions, minified stand-ins and no solution", async () => {
  const files = await autograderFiles(await schemeFor([], { seed: 0 }));
  const { dependencies } = JSON.parse(String(files.get("package.json")));
  expect(Object.values(dependencies).filter((pin) => !/^\d+\.\d+\.\d+$/.test(pin))).toEqual([]);
  expect(JSON.parse(String(files.get("workbook/course.json"))).seed).toBe(0);
  expect(String(files.get("workbook/stand-ins/03-triage/agents.js"))).toMatch(/^import\{/);
  expect([...files.keys()].filter((path) => /solutions\/|corpus\/|\.map$/.test(path))).toEqual([]);
});

describe("a project's files", async () => {
  const files = await projectFiles({ isHandout: false });

  test("hold no path of the machine that made them", () => {
    const naming = [...files].filter(([, content]) => content.includes(`${PACKAGE_ROOT}/grader`));
    expect(naming.map(([path]) => path)).toEqual([]);
    expect(String(files.get("package.json"))).not.toMatch(/file:|link:/);
  });

  test("include this repository's own workflow, and the script that it runs", () => {
    const workflow = ".github/workflows/grade.yml";
    expect(String(files.get(workflow))).toBe(read(PACKAGE_ROOT, workflow));
    const { scripts } = JSON.parse(String(files.get("package.json")));
    expect(files.has(scripts.grade.split(" ")[1])).toBe(true);
  });

  test("include every file that the grader is built from", () => {
    const sources = ["bin", "fixtures", "grader"].flatMap((folder) => [
      ...readFiles(PACKAGE_ROOT, folder).keys(),
    ]);
    expect(sources.filter((path) => !files.has(`workbook/${path}`))).toEqual([]);
  });
});
