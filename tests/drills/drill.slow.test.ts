import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { projectFiles } from "../../grader/project/handout/project-files.ts";
import { readDrills } from "../../grader/teach/drills/catalogue.ts";
import { soundDesk } from "../../grader/teach/drills/desk.ts";
import { readCourseFile } from "../../grader/teach/marks/course-file.ts";
import { candidateRoots } from "../../grader/teach/submission/find-steps.ts";
import { runCli } from "../support/cli.ts";
import { readTree } from "../support/file-tree.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";

const cwd = makeTempDir();
afterAll(() => removeDir(cwd));
const drill = (...args: string[]) => runCli(["drill", ...args], { cwd });

test("a learner opens a drill of a step that passes, takes a hint, fixes it and is told why", async () => {
  const { root } = writeSubmission(join(cwd, "steps"), {}, "stubs");
  cpSync(join(REFERENCE_ROOT, "01-one-agent"), join(root, "01-one-agent"), { recursive: true });
  const steps = readTree(root);
  expect(await drill("2a")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("pnpm grade 2"),
  });
  expect(existsSync(join(cwd, "practice"))).toBe(false);

  const opened = await drill("1a");
  expect(opened.stdout).toMatch(/A customer writes.*Stale copy.*pnpm lab trace drill-1a/s);
  const trace = await runCli(["trace", "drill-1a"], { cwd });
  expect(trace.stdout).toMatch(/The input of call 1\s+user +Are webhooks working/);
  const unsolved = await drill("1a", "--check");
  expect(unsolved).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/\d of \d checks pass/),
  });
  expect(opened.stdout + unsolved.stdout).not.toMatch(/response\.ok|500/);
  expect((await drill("1a", "--hint")).stdout).toMatch(/^Hint 1 of 2/);

  const path = "01-one-agent/status-tool.ts";
  const file = join(cwd, "practice/1a", path);
  const fixed = soundDesk([stepById("01-one-agent")])[path] ?? "";
  writeFileSync(file, fixed);
  expect((await drill("1a", "--reset")).stdout).toContain(".workbook/backups/drill-1a/001");
  expect(readFileSync(file, "utf8")).not.toBe(fixed);
  await drill("1a", "--undo");
  const solved = await drill("1a", "--check");
  expect(solved.code).toBe(0);
  expect(solved.stdout).toMatch(/The bug.*\n\+ +if \(!response\.ok\).*solved with 1 hint/s);

  const { version, drills } = JSON.parse((await drill("--list", "--json")).stdout);
  expect([version, drills[0], drills[1].status, drills.at(-1).status]).toMatchObject([
    1,
    { id: "1a", status: "solved", hints: 1 },
    "new",
    "locked",
  ]);
  expect(readTree(root)).toEqual(steps);
});

test("a whole project that is handed in is marked on its steps, and not on its drills", () => {
  const paths = ["steps", "practice/1a", "practice/exam", "workbook/drills/desk"];
  const entries = paths.map((path) => ({ path: `ada/${path}/01-one-agent/status-tool.ts` }));
  expect(candidateRoots(entries)).toEqual(["ada/steps/"]);
});

test.each([
  ["", []],
  ["drills: 1", ["01-one-agent"]],
  ["drills: true", ["02-context"]],
])(
  "no file of a handout has a drill that its course does not ask for: %j",
  async (line, stepIds) => {
    const file = join(cwd, "course.yaml");
    writeFileSync(file, `version: 1\nsteps: { 2: 10 }\n${line}`);
    const files = await projectFiles({ isHandout: true, course: await readCourseFile(file) });
    const text = [...files.values()].join().replace(/\s+/g, " ");
    const found = readDrills().filter(({ complaint, explanation, hints }) =>
      [complaint, explanation, ...hints].some((part) => text.includes(part)),
    );
    expect(found).toEqual(readDrills().filter(({ stepId }) => stepIds.includes(stepId)));
    const desks = [...files.keys()].flatMap(
      (path) => /drills\/desk\/([^/]+)/.exec(path)?.[1] ?? [],
    );
    expect([...new Set(desks)]).toEqual(stepIds);
  },
);
