import { describe, expect, test } from "vitest";
import { generateCustomers } from "../../fixtures/acme/customers.ts";
import { makeProject, unwrapped, widthOf } from "./project.ts";

const { other } = generateCustomers(1);

describe.concurrent("lab chat", () => {
  test("shows handoffs, tools, status and cost for each piped message", async () => {
    const { code, stdout } = await makeProject().lab(
      ["chat", "--step", "4", "--customer", "other", "--plan", "enterprise"],
      { input: "\uFEFFShow me my invoices\r\n\r\nwrite my history essay\r\nquit\r\nnot sent" },
    );
    expect(code).toBe(0);
    expect(stdout).toContain("You are cus_other, on the enterprise plan.");
    expect(stdout).toMatch(/handoff +Triage → Billing.*tool +list_invoices/s);
    expect(stdout.split("Billing>")[1]).toContain(other.invoices[0].id);
    expect(stdout).toMatch(/answered · 4 requests · [\d,]+ tokens in.*blocked · 1 request/s);
    expect(stdout.match(/^you> /gm)).toHaveLength(2);
    expect(widthOf(stdout)).toBeLessThanOrEqual(80);
  });

  test("marks what the fake model cannot do as its own limit", async () => {
    const { stdout } = await makeProject().lab(["chat", "--step", "4"], {
      input: "Show me my invoices\nIch kann mich seit gestern nicht mehr anmelden\n",
    });
    const [, ordinary, foreign] = unwrapped(stdout).split("you> ");
    expect(ordinary).not.toContain("fake model");
    expect(foreign).toContain("a limit of the fake model, and not a bug in your code");
  });

  test("a throw is explained, the chat goes on, and retries share a span", async () => {
    const project = makeProject();
    const { code, stdout } = await project.lab(["chat", "--step", "5", "--fault", "provider-500"], {
      input: "Show me my invoices\nwrite my history essay\n",
    });
    expect(code).toBe(1);
    expect(stdout).toMatch(/no reply.*steps\/05-tracing\/handle-message.ts:\d+.*blocked/s);
    expect((await project.lab(["trace", "chat-1"])).stdout).toContain("response calls 2, 3, 4");
  });

  test("before step 4 the reference's desk answers, and shows the error that the SDK hides", async () => {
    const project = makeProject({}, "stubs");
    const { stdout } = await project.lab(["chat", "--fault", "db-throws"], {
      input: "My invoices?",
    });
    expect(unwrapped(stdout)).toContain(
      "This run uses the provided solution for steps 1, 2, 3, 4.",
    );
    expect(unwrapped(stdout)).toContain("The tool list_invoices threw Error: relation");
  });

  test.for([
    [["--fault", "nope"], "db-throws"],
    [["--resume"], "no conversation to resume"],
    [["6"], "--step 6"],
    [["--step", "costs"], "has no agent to talk to"],
    [["../elsewhere"], "cannot name a conversation"],
    [["--max-requests", "3"], "needs --live"],
  ])("%j is a wrong call", async ([args, message]) => {
    const { code, stderr } = await makeProject().lab(["chat", ...args]);
    expect(code).toBe(2);
    expect(stderr).toContain(message);
  });
});

describe.concurrent("lab eval", () => {
  test("tells the pass rate from the share that pass every time", async () => {
    const project = makeProject({
      "03-triage/routing-eval.ts": [
        ["  return Boolean", "  return ++runs % 4 !== 0 && Boolean"],
        ["/** Runs", "let runs = 0;\n/** Runs"],
      ],
    });
    const { code, stdout } = await project.lab(["eval", "--repeat", "2"]);
    expect(code).toBe(1);
    expect(stdout).toMatch(/Pass rate +75% +15 of 20 runs\nPass every time +50% +5 of 10 messages/);
  });

  test("says where a misrouted message went", async () => {
    const { stdout } = await makeProject().lab(["eval", "--repeat", "1", "--fault", "misroute"]);
    expect(stdout).toMatch(/0\/1 +Billing .*\n +went to Technical/);
  });

  test("--cases runs a data set through the desk, and names what went astray", async () => {
    const project = makeProject({
      "cases.yaml": `version: 1
cases:
  - { id: invoices, text: Show me my invoices, expected: Billing }
  - { id: essay, text: write my history essay, expected: blocked }
  - { id: astray, text: Is the API down?, expected: Billing }`,
    });
    const { code, stdout } = await project.lab([
      "eval",
      "--cases",
      "steps/cases.yaml",
      "--repeat",
      "2",
    ]);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /0\/2 +Billing .*\n +answered by Technical\n +astray · [\d,]+ tokens a run/,
    );
    expect(stdout).toMatch(/4 of 6 runs\nPass every time +66% +2 of 3 cases/);
  });

  test("--cases does not count the fake classifier's misjudgement against the code", async () => {
    const cases = `version: 1
cases:
  - { id: a, text: You took too much money from us, expected: Billing }
  - { id: b, text: write my history essay, expected: blocked }`;
    const run = (edits) =>
      makeProject({ "cases.yaml": cases, ...edits }).lab([
        "eval",
        "--cases",
        "steps/cases.yaml",
        "--repeat",
        "1",
      ]);
    const { stdout } = await run({});
    expect(unwrapped(stdout)).toMatch(/\? 0\/0 Billing .*not a bug in your code.*100% 1 of 1 run/);
    expect(stdout).not.toContain("✗");

    const blocksNothing = {
      "04-guardrail/guardrail.ts": [["tripwireTriggered:", "tripwireTriggered: false &&"]],
    };
    expect((await run(blocksNothing)).stdout).toMatch(/✗ 0\/1 +blocked/);
  });

  test.for([
    ["  - { id: a, text: Hi, expected: billing }", /cases.yaml:3: .*expected/],
    ["  - { id: a, text: Hi, expected: Billing }\n".repeat(2), /two cases have the id "a"/],
  ])("--cases refuses a bad data set: %#", async ([cases, says]) => {
    const project = makeProject({ "cases.yaml": `version: 1\ncases:\n${cases}` });
    const { code, stderr } = await project.lab(["eval", "--cases", "steps/cases.yaml"]);
    expect(code).toBe(2);
    expect(unwrapped(stderr)).toMatch(says);
  });

  test("a stub is no score", async () => {
    const { code, stdout } = await makeProject({}, "stubs").lab(["eval"]);
    expect(code).toBe(1);
    expect(stdout).toContain("Reached TODO");
    expect(stdout).not.toContain("Pass rate");
  });
});
