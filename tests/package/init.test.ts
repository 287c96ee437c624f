import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { projectFiles } from "../../grader/teach/project/project-files.ts";
import { runCli } from "../support/cli.ts";
import { read, scratchDir, snapshot, write } from "./project.ts";

describe("init", () => {
  test("lays out a project whose eight steps are not started", async () => {
    const cwd = scratchDir();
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

  test("refuses a folder that holds anything, and a file, and changes neither", async () => {
    const cwd = scratchDir();
    write(cwd, "desk/README.md", "mine");
    const before = snapshot(cwd);
    for (const [dir, cause] of [
      ["desk", /not\s+empty\s+\(README.md\)/],
      ["desk/README.md", /is\s+a\s+file/],
      ["desk/README.md/below", /Cannot make a project/],
      ["", /name is empty/],
    ]) {
      const { code, stderr } = await runCli(["init", dir], { cwd });
      expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(cause) });
    }
    expect(snapshot(cwd)).toEqual(before);
  });

  test("takes a repository that is still empty", async () => {
    const cwd = scratchDir();
    mkdirSync(join(cwd, ".git"));
    expect((await runCli(["init", "."], { cwd })).code).toBe(0);
    expect(readdirSync(cwd)).toEqual(expect.arrayContaining([".git", "steps"]));
  });
});

describe("a project's files", async () => {
  const files = await projectFiles({ isHandout: false });

  test("hold no path of the machine that made them", () => {
    const naming = [...files].filter(([, content]) => content.includes(`${PACKAGE_ROOT}/grader`));
    expect(naming.map(([path]) => path)).toEqual([]);
    expect(String(files.get("package.json"))).not.toMatch(/file:|link:/);
  });

  test("include all that the lessons and the README link to", () => {
    const pages = [...files.keys()].filter((path) => /^(README|steps\/.*)\.md$/.test(path));
    const targets = pages.flatMap((page) =>
      [...String(files.get(page)).matchAll(/\]\((?!\w+:|#)([^)#\s]+)/g)].map(([, link]) =>
        posix.join(posix.dirname(page), link),
      ),
    );
    const exists = (target) => [...files.keys()].some((path) => path.startsWith(target));
    expect(targets).toContain("steps/01-one-agent/README.md");
    expect(targets.filter((target) => !exists(target))).toEqual([]);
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
