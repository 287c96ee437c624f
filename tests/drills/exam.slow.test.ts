import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { withGrader } from "../../grader/runner/grader.ts";
import { bundleFiles, readBundle } from "../../grader/services/exam/bundle.ts";
import { Draw } from "../../grader/services/exam/draw.ts";
import { readDrills } from "../../grader/teach/drills/catalogue.ts";
import { bugsOf, type ExamKey, handedDesk, readExamKey } from "../../grader/teach/exam/key.ts";
import { runCli } from "../support/cli.ts";
import { under, writeTree } from "../support/file-tree.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";

const SEED = "correct horse battery";
const NAMES = [
  "Fixes",
  "Half",
  "Untouched",
  "Breaks",
  "Swapped",
  "Copies",
  "Homework",
  "Retries",
  "Tampers",
  "Appeals",
];
const [STATUS, BILLING] = ["01-one-agent/status-tool.ts", "02-context/billing-tools.ts"];

const cwd = makeTempDir();
const cli = (...args: string[]) => runCli(args, { cwd });
const make = (seed = SEED) =>
  cli("exam", "--roster", "roster.csv", "--seed", seed, "--steps", "1-2", "--out", "exam");
const read = (path: string): string => readFileSync(join(cwd, path), "utf8");
const rosterOf = (names: string[]): string =>
  [
    "Student,ID,Section,Exam (5551)",
    "Points Possible,,,100",
    ...names.map((name, index) => `${name},${101 + index},A,`),
  ].join("\n");
let key: ExamKey;

beforeAll(async () => {
  writeSubmission(join(cwd, "steps"), {}, "stubs");
  writeTree(cwd, { "roster.csv": rosterOf(NAMES.slice(0, -1)) });
  expect(await make()).toMatchObject({ code: 0 });
  const { candidates } = readExamKey(join(cwd, "exam"));
  writeTree(cwd, { "roster.csv": rosterOf(NAMES) });
  await make();
  key = readExamKey(join(cwd, "exam"));
  expect(key.candidates.slice(0, -1)).toEqual(candidates);
});
afterAll(() => removeDir(cwd));

test("bundles differ, are equally hard, and hold neither a bug's name nor the seed", async () => {
  expect(readdirSync(join(cwd, "exam/bundles"))).toHaveLength(10);
  expect(new Set(key.candidates.map(({ bugs }) => String(bugs))).size).toBeGreaterThan(3);
  expect(read("exam/key.json")).not.toContain(SEED);
  for (const candidate of key.candidates) {
    const bugs = bugsOf(key, candidate);
    expect(bugs.reduce((sum, { level }) => sum + level, 0)).toBe(4);
    const text = [...bundleFiles(key, candidate)].join();
    const secrets = bugs.flatMap((bug) => [
      `"${bug.id}"`,
      bug.title,
      bug.caughtBy,
      bug.explanation,
      ...bug.hints,
    ]);
    expect([SEED, ...secrets].filter((secret) => text.includes(secret))).toEqual([]);
  }
  expect(await make("another secret")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/another\s+seed/),
  });
  await expect(readBundle(join(cwd, "roster.csv"))).rejects.toThrow(/cannot be opened as an exam/);
});

test("a bug that hides a later one is never drawn with it", () =>
  withGrader({}, async (grader) => {
    const draw = new Draw(grader, SEED, ["03-triage", "04-guardrail"].map(stepById), []);
    const combine = (...ids: string[]) =>
      draw.combine(readDrills().filter(({ id }) => ids.includes(id)));
    expect([await combine("3e", "4d"), await combine("3c", "4d")]).toEqual([false, true]);
  }));

test("ten learners go from their bundles to the upload", async () => {
  const desks = key.candidates.map((candidate) => handedDesk(key, candidate));
  const fixed = (place: number, ...paths: string[]) => ({
    ...desks[place],
    ...Object.fromEntries(
      paths.map((path) => [path, `${desks[place][path].split("\n")[0]}\n${key.desk[path]}`]),
    ),
  });

  const opened = await cli("exam", "exam/bundles/101 Fixes.zip");
  expect(opened.stdout.match(/What happened/g)).toHaveLength(2);
  writeTree(join(cwd, "practice/exam"), fixed(0, STATUS, BILLING));
  expect(await cli("exam", "exam/bundles/101 Fixes.zip", "--check")).toMatchObject({ code: 0 });
  expect(await cli("exam", "--submit", "--out", "in/101.zip")).toMatchObject({ code: 0 });

  const broken = fixed(3, STATUS, BILLING);
  broken[BILLING] = broken[BILLING].replace("is filed and awaits review", "has been approved");
  const tampering = `${desks[8][STATUS]}\nprocess.kill(process.ppid, "SIGCONT");`;
  writeTree(join(cwd, "in"), {
    ...under("102", fixed(1, BILLING)),
    ...under("103", desks[2]),
    ...under("104", broken),
    ...under("105", fixed(1, BILLING)),
    ...under("106", { ...desks[5], [BILLING]: fixed(1, BILLING)[BILLING] }),
    ...under("107", key.desk),
    ...under("108", desks[7]),
    ...under("109", { ...desks[8], [STATUS]: tampering }),
    ...under("110", { ...fixed(9, STATUS), [BILLING]: "export {" }),
  });
  const marks = (): string[] =>
    read("out/upload.csv")
      .trim()
      .split(/\r?\n/)
      .slice(2)
      .map((row) => row.split(",").at(-1) ?? "");
  await cli("class", "in", "--exam", "exam", "--roster", "roster.csv", "--out", "out");
  expect(marks()).toEqual(["100", "50", "0", "75", "", "", "", "0", "", "25"]);
  expect(read("out/gradebook.csv")).toMatch(/Swapped.*held.*made for Half.*would earn 10 of 20/);
  expect(read("out/reports/Swapped.txt")).not.toContain("Half");
  expect(read("out/gradebook.csv")).not.toMatch(/stand-in|the reference \(/);
  for (const { answer } of bugsOf(key, key.candidates[0])) {
    expect(read("out/report.html")).toContain(answer.slice(0, 15));
    expect(read("out/reports/Fixes.txt") + read("out/reports/Fixes.json")).not.toContain(answer);
  }

  // Homework for one step is no exam desk, though the earlier attempt fills in the other step.
  const homework = under("103", { [STATUS]: key.desk[STATUS] });
  writeTree(join(cwd, "later"), { ...under("108", fixed(7, STATUS)), ...homework });
  writeFileSync(
    join(cwd, "out/overrides.yaml"),
    "version: 1\nlearners: { 105: { score: 10 }, 110: { steps: { 1: 10 } } }",
  );
  await cli("class", "later", "--out", "out");
  expect(marks()).toEqual(["100", "50", "", "75", "50", "", "", "50", "", "50"]);

  await cli("class", "later", "--steps", "1-2", "--out", "homework");
  expect(read("homework/gradebook.csv")).toMatch(/held.*--exam/);
});
