// `class` on the real grader.
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import type { Report } from "../../grader/protocol/report.ts";
import { writeClass } from "../support/class.ts";
import { runCli, startCli } from "../support/cli.ts";
import { writeTree } from "../support/file-tree.ts";
import { useGrader } from "../support/grading.ts";
import { writeSubmission } from "../support/submission.ts";
import { ANSWER } from "./canned-class.ts";
import { scratch } from "./support.ts";

const { gradeAll } = await useGrader();
const classOn = (steps: string) => ["class", "in", "--out", "out", "--steps", steps];

const verdictsOf = ({ steps }: Report) =>
  steps.flatMap(({ checks }) => checks.map(({ id, status, message }) => ({ id, status, message })));

test("an untidy class gets the verdicts and messages that each gets at home", async () => {
  const cwd = scratch();
  const learners = await writeClass(join(cwd, "in"), 2, selectSteps(["2"]));
  writeTree(join(cwd, "in"), { "junk.zip": "junk" });
  const args = [...classOn("2"), "--seed", "4815"];

  expect(await runCli(args, { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("2 of 3 submissions graded."),
  });
  const read = (path: string) => readFileSync(join(cwd, "out", path), "utf8");
  for (const { name, edits, base } of learners) {
    const alone = await gradeAll("2", edits, { base, seed: 4815 });
    expect(verdictsOf(JSON.parse(read(`reports/${name}.json`)))).toEqual(verdictsOf(alone));
  }
  const gradebook = read("gradebook.csv");
  expect((await runCli(args, { cwd })).stdout).toContain("(2 unchanged since an earlier run)");
  expect(read("gradebook.csv")).toBe(gradebook);
});

test("an earlier step's bug costs nothing, and the previous desk earns nothing", async () => {
  const cwd = scratch();
  writeSubmission(join(cwd, "in/typo"), { [ANSWER]: "const x = ;" });
  const desk = `export * from "../04-guardrail/handle-message";
    export const TRACE_SENSITIVE_DATA = true;`;
  writeSubmission(join(cwd, "in/idle"), { "05-tracing/handle-message.ts": desk }, "stubs");
  await runCli(classOn("5"), { cwd });

  const read = (path: string) => readFileSync(join(cwd, "out", path), "utf8").replace(/\s+/g, " ");
  expect(read("reports/typo.txt")).toMatch(
    /Marks: 10 of 10.*Marked on the reference's earlier steps.*cause lies in your step 2/,
  );
  expect(read("reports/idle.txt")).toMatch(/Marks: 0 of 10.*Marked as handed in.*✓ billing and/);
});

test("a submission can use its own folder and scratch, and no other file or program", async () => {
  const cwd = scratch();
  const secret = join(cwd, "marks.txt");
  const attempts = {
    "a own": `fs.writeFileSync(new URL("log", import.meta.url), ""); fs.writeFileSync("scratch", "");`,
    "b reads": `fs.readFileSync(${JSON.stringify(secret)});`,
    "c writes": `fs.writeFileSync(${JSON.stringify(secret)}, "changed");`,
    "d starts": `(await import("node:child_process")).execFileSync(process.execPath, ["-v"]);`,
  };
  writeTree(cwd, { "marks.txt": "as it was" });
  const solution = readFileSync(join(REFERENCE_ROOT, ANSWER), "utf8");
  for (const [name, code] of Object.entries(attempts)) {
    writeSubmission(join(cwd, "in", name), {
      [ANSWER]: `import fs from "node:fs"; ${code}\n${solution}`,
    });
  }
  await runCli(classOn("2"), { cwd });

  const [own, ...others] = Object.keys(attempts).map((name) =>
    readFileSync(join(cwd, `out/reports/${name}.txt`), "utf8").replace(/\s+/g, " "),
  );
  expect(own).toContain("Marks: 10 of 10");
  for (const feedback of others) expect(feedback).toMatch(/Marks: 0 of 10.*has been restricted/);
  expect(readFileSync(secret, "utf8")).toBe("as it was");
});

test.skipIf(process.platform === "win32")(
  "Ctrl-C leaves nothing behind, and what a kill leaves is tidied by the next run",
  async () => {
    const cwd = scratch();
    const temp = join(cwd, "temp");
    mkdirSync(temp);
    const hang = `import fs from "node:fs";
      fs.writeFileSync(new URL("running", import.meta.url), String(process.pid));
      for (;;) {}`;
    writeTree(join(cwd, "in"), { "a/notes.txt": "", [`b/${ANSWER}`]: hang });
    const stopWith = async (signal: NodeJS.Signals) => {
      const before = readdirSync(temp);
      const { child, result } = startCli([...classOn("2"), "--jobs", "1"], {
        cwd,
        env: { TMPDIR: temp },
      });
      const pidFile = () =>
        readdirSync(temp)
          .filter((name) => !before.includes(name))
          .map((name) => join(temp, name, "steps/02-context/running"))
          .find(existsSync);
      const pid = await vi.waitUntil(
        () => pidFile() && Number(readFileSync(pidFile(), "utf8")),
        120_000,
      );
      child.kill(signal);
      return { ...(await result), pid };
    };

    await stopWith("SIGKILL");
    expect(readdirSync(temp)).not.toEqual([]);
    const { code, stderr, pid } = await stopWith("SIGINT");
    expect([code, stderr]).toEqual([130, expect.stringContaining("1 of 2 submissions")]);
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
    expect(readdirSync(temp)).toEqual([]);
  },
);
