import { describe, expect, test } from "vitest";
import { checkOf, useGrader } from "../support/grading.ts";
import { atImport, FILE, inListInvoices } from "./edits.ts";

const { grade } = await useGrader();

const listCheck = async (edits) => (await grade("2", edits, { check: "lists-invoices" })).checks[0];

describe.concurrent("each accident is a verdict with its own message", () => {
  test.for([
    ["process.exit(0)", "process.exit(0);", "failed", /process\.exit\(0\)/],
    [
      "a rejection that nobody handles",
      'void Promise.reject(new Error("lost"));',
      "failed",
      /nothing handled it.*\n.*lost/,
    ],
    [
      "a throw in a callback",
      'process.nextTick(() => { throw new Error("late"); });',
      "failed",
      /nothing could catch it.*\n.*late/,
    ],
    ["endless recursion", "const f = (): number => f() + 1; f();", "failed", /Maximum call stack/],
    [
      "a growing array",
      "const all = []; for (;;) all.push(new Array(5e5).fill(0.5));",
      "failed",
      /out of memory/,
    ],
    ["a typo", "(undefined as any).name;", "failed", /list_invoices threw TypeError/],
  ])("%s, with its line", async ([, code, status, message], { expect }) => {
    const check = await listCheck(inListInvoices(code));
    expect(check).toMatchObject({ status, message: expect.stringMatching(message) });
    expect(check.at).toEqual({ file: `steps/${FILE}`, line: expect.any(Number) });
    expect(check.message).not.toMatch(/child\.cjs|node:internal/);
  });

  test.for([
    ["a promise that never settles", "await new Promise(() => {});", "timeout", /never settles/],
    [
      "a flood of output",
      'for (;;) console.log("x".repeat(100_000));',
      "failed",
      /printed more than 64 MB/,
    ],
    [
      "growing buffers",
      "const all = []; for (;;) all.push(Buffer.alloc(5e7, 1));",
      "failed",
      /out of memory/,
    ],
    ["a crash", "process.abort();", "failed", /crashed or was killed \((SIGABRT|exit code 134)\)/],
    [
      "a URL outside the world",
      'return (await fetch("https://acme.example/a.json")).status;',
      "failed",
      /https:\/\/acme\.example\/a\.json/,
    ],
  ])("%s", async ([, code, status, message], { expect }) => {
    const check = await listCheck(inListInvoices(code));
    expect(check).toMatchObject({ status, message: expect.stringMatching(message) });
    expect(check.output.length).toBeLessThan(5_000);
  });

  test("the checks after an exit still run", async ({ expect }) => {
    const report = await grade("2", inListInvoices("process.exit(0);"));
    expect(report.status).toBe("failed");
    expect(checkOf(report, "refunds-paid-invoice").status).toBe("passed");
  });

  test.for([
    ['throw new Error("no config");', /did not load\. Error: no config/],
    ['throw "text";', /not an Error: 'text'/],
    ['require("pg");', /ES modules/],
  ])("%s at import", async ([code, message], { expect }) => {
    expect((await listCheck(atImport(code))).message).toMatch(message);
  });
});

test("a printed stack keeps the learner's frames, and loses the libraries'", async () => {
  const { output } = await listCheck(inListInvoices('console.error(new Error("mine"));'));
  expect(output).toMatch(/^(Error: mine\n +at .*billing-tools\.ts:\d+:\d+\)?\n)+$/);
});

// Output would otherwise queue up in memory, during a loop that never yields.
test("Node still has the private `_handle.setBlocking` that a process's output relies on", async () => {
  const code =
    "console.log([process.stdout, process.stderr].map((one) => typeof one._handle.setBlocking).join());";
  expect((await listCheck(atImport(code))).output).toBe("function,function\n");
});

describe("what is harmless changes no verdict", () => {
  test("a timer left open, debug prints, and the SDK's globals set by hand", async () => {
    const report = await grade(
      "2",
      atImport(`
        import { setDefaultOpenAIClient, setTraceProcessors } from "@openai/agents";
        import OpenAI from "openai";
        setDefaultOpenAIClient(new OpenAI());
        setTraceProcessors([]);
        setInterval(() => {}, 1000);
        console.log("\\x1b[2Jloaded");
        process.send?.({ passed: false });`),
    );
    expect(report.status).toBe("passed");
    for (const { output } of report.checks) expect(output).toMatch(/^(loaded\n)+$/);
  });
});
