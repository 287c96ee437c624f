import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import type { Report } from "../../grader/protocol/report.ts";
import { writeClass } from "../support/class.ts";
import { runCli, startCli } from "../support/cli.ts";
import { writeTree } from "../support/file-tree.ts";
import { useGrader } from "../support/grading.ts";
import { ANSWER } from "./canned-class.ts";
import { scratch } from "./support.ts";

const { gradeAll } = await useGrader();
const ARGS = ["class", "in", "--out", "out", "--steps", "2"];

const verdictsOf = ({ steps }: Report) =>
  steps.flatMap(({ checks }) => checks.map(({ id, status, message }) => ({ id, status, message })));

test("an untidy class gets the verdicts and messages that each gets alone", async () => {
  const cwd = scratch();
  const learners = await writeClass(join(cwd, "in"), 4, selectSteps(["2"]));
  writeTree(join(cwd, "in"), { [`crash/${ANSWER}`]: "process.exit(0);", "junk.zip": "junk" });

  const first = await runCli([...ARGS, "--seed", "4815", "--jobs", "2"], { cwd });
  expect(first).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("5 of 6 submissions graded."),
  });
  const read = (path: string) => readFileSync(join(cwd, "out", path), "utf8");
  for (const { name, edits, base } of learners) {
    const alone = await gradeAll("2", edits, { base, seed: 4815 });
    expect(verdictsOf(JSON.parse(read(`reports/${name}.json`)))).toEqual(verdictsOf(alone));
  }
  const gradebook = read("gradebook.csv");
  expect(gradebook).toContain("\ncrash,0,10,0,0,0,graded,,crash\r");

  const second = await runCli([...ARGS, "--seed", "4815"], { cwd });
  expect(second.stdout).toContain("(5 unchanged since an earlier run)");
  expect(read("gradebook.csv")).toBe(gradebook);
});

test.skipIf(process.platform === "win32")(
  "Ctrl-C leaves no process and no temporary file",
  async () => {
    const cwd = scratch();
    const [pidFile, temp] = [join(cwd, "pid"), join(cwd, "temp")];
    mkdirSync(temp);
    const hang = `import fs from "node:fs";
    fs.writeFileSync(${JSON.stringify(pidFile)}, String(process.pid));
    for (;;) {}`;
    writeTree(join(cwd, "in"), { "a/notes.txt": "", [`b/${ANSWER}`]: hang, [`c/${ANSWER}`]: hang });

    const { child, result } = startCli([...ARGS, "--jobs", "1"], { cwd, env: { TMPDIR: temp } });
    const pid = await vi.waitUntil(
      () => existsSync(pidFile) && Number(readFileSync(pidFile, "utf8")),
      120_000,
    );
    child.kill("SIGINT");

    expect(await result).toMatchObject({
      code: 130,
      stderr: expect.stringContaining("1 of 3 submissions"),
    });
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
    expect(readdirSync(temp)).toEqual([]);
    expect(readdirSync(join(cwd, "out/reports")).sort()).toEqual(["a.json", "a.txt"]);
  },
);

test("a fault of the grader's own leaves a row without a mark, and exits 3", async () => {
  const cwd = scratch();
  writeTree(cwd, { [`in/ada/${ANSWER}`]: "" });
  const missing = join(cwd, "missing");
  const { code, stdout } = await runCli(ARGS, { cwd, env: { TMPDIR: missing, TEMP: missing } });
  expect(code).toBe(3);
  expect(stdout).toContain("The grader itself failed on 1 submission");
  expect(readFileSync(join(cwd, "out/gradebook.csv"), "utf8")).toContain("\nada,,,,,,error,");
});

test.each([
  ["class in", /required option '--out/],
  ["class nowhere --out out", /There is nothing at/],
  ["class in --out in", /a folder of its own/],
  ["class in --out out --jobs 0", /whole number from 1/],
  ["class in --out out --course none.yaml", /course file none\.yaml cannot be used/],
])("%s is a wrong call, and writes nothing", async (command, message) => {
  const cwd = scratch();
  writeTree(cwd, { [`in/ada/${ANSWER}`]: "" });
  const { code, stderr } = await runCli(command.split(" "), { cwd });
  expect(code).toBe(2);
  expect(stderr).toMatch(message);
  expect(readdirSync(cwd)).toEqual(["in"]);
});
