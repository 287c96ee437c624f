import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";

const home = makeTempDir();
afterAll(() => removeDir(home));

function project(name, edits, base) {
  const dir = join(home, name);
  writeSubmission(join(dir, "steps"), edits, base);
  return dir;
}

const fresh = project("fresh", {}, "stubs");
const ZOD = 'import { z } from "zod";';

describe("verdicts", () => {
  test("a fresh project is eight steps not started, and says what to do", async () => {
    const { code, stdout } = await runCli(["grade"], { cwd: fresh });
    expect(code).toBe(1);
    expect(stdout).toMatchSnapshot();
  });

  test("--json prints the report and nothing else, and LAB_MODULE is obeyed", async () => {
    const { code, stdout, stderr } = await runCli(["grade", "2", "--json", "--seed", "7"], {
      cwd: fresh,
      env: { LAB_MODULE: "solution" },
    });
    const report = JSON.parse(stdout);
    expect([code, stderr]).toEqual([0, ""]);
    expect(report).toMatchObject({
      version: 1,
      module: "solutions",
      seed: 7,
      strict: false,
      isolated: false,
      passed: true,
    });
    expect(report.steps[0].checks[0]).toEqual({
      id: "lists-invoices",
      title: expect.any(String),
      required: true,
      stage: 1,
      status: "passed",
      output: "",
      durationMs: expect.any(Number),
    });
  });

  test("--module beats LAB_MODULE, takes any path, and ignores the shell's keys", async () => {
    const probe = `${ZOD} console.log(JSON.stringify(process.env));`;
    project("Zoë's (final) work #1", { "01-one-agent/status-tool.ts": [[ZOD, probe]] });
    const { code, stdout } = await runCli(
      ["grade", "1", "--json", "--module", "Zoë's (final) work #1/steps"],
      {
        cwd: home,
        env: {
          LAB_MODULE: "nowhere",
          OPENAI_API_KEY: "sk-real-secret",
          OPENAI_BASE_URL: "http://127.0.0.1:9/v1",
          OPENAI_MODEL: "mine",
        },
      },
    );
    expect(code).toBe(0);
    expect(stdout).toContain("DOCS_VECTOR_STORE_ID");
    expect(stdout).not.toMatch(/sk-real-secret|OPENAI_BASE_URL|OPENAI_MODEL/);
  });

  test("a stretch check decides only under --strict", async () => {
    const cwd = project("stretch", {
      "02-context/billing-tools.ts": [["MAX_INVOICES = 10", "MAX_INVOICES = 9999"]],
    });
    expect((await runCli(["grade", "2"], { cwd })).code).toBe(0);
    expect((await runCli(["grade", "2", "--strict"], { cwd })).code).toBe(1);
  });
});

describe("whole transcripts", () => {
  test.each([
    ["a late guardrail", "4", { "04-guardrail/guardrail.ts": [["runInParallel: false,", ""]] }],
    [
      "a schema that the API refuses",
      "2",
      { "02-context/billing-tools.ts": [["z.object({}),", "z.object({ link: z.url() }),"]] },
    ],
    [
      "a syntax error in an earlier step",
      "3",
      { "02-context/billing-tools.ts": [[ZOD, "import { z from 'zod';"]] },
    ],
  ])("%s", async (name, step, edits) => {
    const { code, stdout } = await runCli(["grade", step], { cwd: project(name, edits) });
    expect(code).toBe(1);
    expect(stdout).toMatchSnapshot();
    expect(Math.max(...stdout.split("\n").map((line) => line.length))).toBeLessThanOrEqual(80);
  });
});

describe("a wrong call exits 2, and lists what is valid", () => {
  test.each([
    [["grade", "12"], /no step "12"[\s\S]*08-failure-drills/],
    [["grade", "--module", "nowhere"], /no module "nowhere"[\s\S]*solutions/],
    [["grade", "--module", "."], /whole project.*--module steps/],
    [["grade", "--fast"], /unknown option '--fast'[\s\S]*--isolated/],
    [["grade", "--seed", "x"], /whole number/],
    [["grade", "2", "--check", "nope"], /no check "nope"[\s\S]*lists-invoices/],
    [["grade", "6", "--database-url", "mysql://x"], /postgres:\/\//],
    [["gradee"], /gradee[\s\S]*grade/],
  ])("%j", async (args, message) => {
    const { code, stdout, stderr } = await runCli(args, { cwd: fresh });
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(message);
  });

  test("with --json, as JSON", async () => {
    const { code, stdout } = await runCli(["grade", "--json", "--fast"], { cwd: fresh });
    expect([code, JSON.parse(stdout)]).toEqual([
      2,
      { version: 1, error: expect.stringContaining("--fast") },
    ]);
  });
});

describe("a fault of ours exits 3, and says so", () => {
  test("when no process can be started", async () => {
    const nowhere = join(home, "no-such-folder");
    const env = { TMPDIR: nowhere, TEMP: nowhere, TMP: nowhere };
    const { code, stdout } = await runCli(["grade", "2", "--json", "--module", "solutions"], {
      cwd: fresh,
      env,
    });
    expect([code, JSON.parse(stdout).error]).toEqual([3, expect.stringContaining("our fault")]);
  });
});
