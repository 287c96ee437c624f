// An instructor's course with a lab of their own, as 1.1.0 scaffolded it, from `prove` to the marks.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import yauzl from "yauzl";
import { readFiles, writeFile } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { runCli } from "../support/cli.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { lendPackages, read, snapshot, write } from "./project.ts";

const COURSE = `version: 1
labs: [team-owners]
steps: { 3: 10, team-owners: 20 }
seed: 48151623
visibility: after_due_date`;
const ANSWER = "steps/extras/team-owners/answer.ts";

const home = makeTempDir();
const handout = join(home, "handout");
const run = (...args: string[]) => runCli(args, { cwd: home });
const runOwnCopy = (...args: string[]) =>
  runCli(args, { cwd: handout, bin: join(handout, "workbook/bin/agents-workbook.js") });

beforeAll(async () => {
  cpSync(
    join(PACKAGE_ROOT, "tests/released/1.1.0/own-lab/team-owners"),
    join(home, "team-owners"),
    { recursive: true },
  );
  write(home, "course.yaml", COURSE);
  expect((await run("init", "handout", "--course", "course.yaml")).code).toBe(0);
  lendPackages(handout);
  // Step 3 is right, and the lab passes one of its two checks.
  cpSync(join(PACKAGE_ROOT, "solutions/03-triage"), join(handout, "steps/03-triage"), {
    recursive: true,
  });
  write(
    handout,
    ANSWER,
    read(home, "team-owners/solution/answer.ts").replace(
      /errorFunction: .*/,
      "errorFunction: (_, error) => String(error),",
    ),
  );
  write(handout, "steps/.env", "OPENAI_API_KEY=sk-mine");
  expect((await runCli(["submit", "--out", "../download/ada.zip"], { cwd: handout })).code).toBe(0);
});
afterAll(() => removeDir(home));

async function unzip(file: string, dir: string) {
  const zip = await yauzl.openPromise(join(home, file));
  const modes = {};
  for await (const entry of zip.eachEntry()) {
    writeFile(dir, entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
    modes[entry.fileName] = (entry.externalFileAttributes >>> 16) & 0o777;
  }
  return modes;
}

test("prove holds for the lab, and not once its stub and solution change places", async () => {
  expect(await run("prove", "team-owners")).toMatchObject({ code: 0 });
  cpSync(join(home, "team-owners"), join(home, "swapped"), { recursive: true });
  write(home, "swapped/stub/answer.ts", read(home, "team-owners/solution/answer.ts"));
  write(home, "swapped/solution/answer.ts", read(home, "team-owners/stub/answer.ts"));
  expect(await run("prove", "swapped")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ The stub passes every.*✗ The solution fails.*TODO/s),
  });
});

test("the handout has the assigned steps, the stand-ins that they need, and no secret", () => {
  const files = readFiles(handout);
  const folders = (pattern: RegExp) => [
    ...new Set([...files.keys()].flatMap((path) => pattern.exec(path)?.[1] ?? [])),
  ];
  expect(folders(/^steps\/(.+)\//)).toEqual(["03-triage", "extras/team-owners"]);
  expect(folders(/^workbook\/stand-ins\/(.+)\//)).toEqual(["01-one-agent", "02-context"]);
  const withSecret = [...files].filter(
    ([path, bytes]) =>
      !/^steps|templates\/lab|docs\//.test(path) &&
      /48151623|Always look it up/.test(String(bytes)),
  );
  expect(withSecret.map(([path]) => path)).toEqual([]);
});

test("its own copy grades just those steps, and makes the same handout again", async () => {
  const { steps } = JSON.parse((await runOwnCopy("grade", "--json")).stdout);
  expect(steps).toMatchObject([
    { id: "03-triage", status: "passed", standIns: ["01-one-agent", "02-context"] },
    { id: "team-owners", standIns: [], checks: [{ status: "passed" }, { status: "failed" }] },
  ]);
  expect((await runOwnCopy("grade", "--module", "solutions")).stderr).toContain("has no solutions");
  await runOwnCopy("init", "../second");
  expect(JSON.parse(read(home, "second/workbook.json"))).toEqual(
    JSON.parse(read(handout, "workbook.json")),
  );
});

test("update keeps the lab, brings in changes to it, and refuses to drop it", async () => {
  expect((await run("update", "handout")).stdout).toContain("Nothing to bring in");
  write(home, "team-owners/stub/README.md", "# A better lesson\n");
  await run("update", "handout", "--course", "course.yaml");
  expect(read(handout, "steps/extras/team-owners/README.md")).toBe("# A better lesson\n");

  write(home, "without.yaml", "version: 1");
  const before = snapshot(handout);
  expect(await run("update", "handout", "--course", "without.yaml")).toMatchObject({ code: 2 });
  expect(snapshot(handout)).toEqual(before);
});

test("submit packs the work alone, and class marks it", async () => {
  expect(Object.keys(await unzip("download/ada.zip", join(home, "unzipped"))).sort()).toEqual([
    "steps/03-triage/agents.ts",
    "steps/03-triage/routing-eval.ts",
    ANSWER,
  ]);
  await run(
    "class",
    "download",
    "--course",
    "course.yaml",
    "--steps",
    "team-owners",
    "--out",
    "marks",
  );
  expect(read(home, "marks/gradebook.csv")).toContain("\nada,10,20,50,");
});

// setup.sh needs the registry, so `pnpm check:autograder` is what runs it.
test.skipIf(process.platform !== "linux")(
  "the autograder marks it, and always leaves results",
  async () => {
    const { stdout } = await run("export", "gradescope", "--course", "course.yaml");
    expect(stdout).toContain("30 autograder points");
    const [base, source] = [join(home, "autograder"), join(home, "autograder/source")];
    expect(await unzip("autograder.zip", source)).toMatchObject({
      "setup.sh": 0o755,
      run_autograder: 0o755,
    });
    const results = async () => {
      const env = { ...process.env, AUTOGRADER_DIR: base };
      await promisify(execFile)("bash", [join(source, "run_autograder")], { env });
      return JSON.parse(read(base, "results/results.json"));
    };
    cpSync(join(home, "download"), join(base, "submission"), { recursive: true });
    expect(await results()).toMatchObject({ score: 0, output: expect.stringContaining("no mark") });

    lendPackages(source);
    mkdirSync(join(source, "runtime", "bin"), { recursive: true });
    symlinkSync(process.execPath, join(source, "runtime", "bin", "node"));
    expect(await results()).toMatchObject({ score: 20, visibility: "after_due_date" });
  },
);
