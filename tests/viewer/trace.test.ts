import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findings } from "../../solutions/05-tracing/findings.ts";
import { makeProject, unwrapped, widthOf } from "./project.ts";

const GUARDRAIL = "04-guardrail/guardrail.ts";
const LATE_GUARDRAIL = { [GUARDRAIL]: [["runInParallel: false", "runInParallel: true"]] };
const GRADE = ["grade", "4", "--check", "triage-not-called"];
const SAVED = ["traces", "4-triage-not-called.json"];

describe.concurrent("bare lab trace", () => {
  test("shows step 5's findings, within 80 columns and with each prompt once", async () => {
    const { code, stdout } = await makeProject().lab(["trace"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Conversation conv_\w+ \(groupId\) · 3 traces/);
    expect(stdout).toContain(`handoff ${findings.from} → ${findings.to}`);
    expect(unwrapped(stdout)).toContain(findings.descriptionSeen);
    expect(stdout).toMatch(/why +\S/);
    expect(stdout).toContain("tripwire triggered");
    expect(stdout.match(/# System context/g)).toHaveLength(1);
    expect(widthOf(stdout)).toBeLessThanOrEqual(80);
  });

  test("works in an untouched project, and says whose code ran", async () => {
    const { code, stdout } = await makeProject({}, "stubs").lab(["trace"]);
    expect(code).toBe(0);
    expect(unwrapped(stdout)).toContain(
      "This run uses the provided solution for steps 1, 2, 3, 4.",
    );
    expect(unwrapped(stdout)).toContain(findings.descriptionSeen);
  });

  test("uses the learner's steps 3 and 4 while step 5's desk is a stub", async () => {
    const project = makeProject({
      "03-triage/agents.ts": [["Invoices, charges", "My own words on invoices, charges"]],
      "05-tracing/handle-message.ts":
        'export function handleSupportMessage() { throw new Error("TODO: trace"); }',
    });
    const { code, stdout } = await project.lab(["trace"]);
    expect(code).toBe(0);
    expect(stdout).toContain("Step 5's desk is not written yet, so step 4's answers.");
    expect(unwrapped(stdout)).toContain("handle the request. My own words on invoices");
  });

  test("a desk that exits is explained, with its line", async () => {
    const project = makeProject({
      "05-tracing/handle-message.ts":
        "export function handleSupportMessage() {\nprocess.exit(0);\n}",
    });
    const { code, stdout } = await project.lab(["trace"]);
    expect(code).toBe(1);
    expect(stdout).toContain("process.exit(0)");
    expect(stdout).toContain("steps/05-tracing/handle-message.ts:2");
  });
});

describe.concurrent("a failed check's trace", () => {
  test("is named in the help, opens, and goes when the check passes", async () => {
    const project = makeProject(LATE_GUARDRAIL);
    expect((await project.lab(GRADE)).stdout).toContain("pnpm lab trace 4-triage-not-called");
    expect((await project.lab(["trace", "triage-not-called"])).stdout).toContain("agent Triage");
    const unknown = await project.lab(["trace", "../progress"]);
    expect(unknown.code).toBe(2);
    expect(unknown.stderr).toContain("4-triage-not-called");

    project.edit({ [GUARDRAIL]: [["runInParallel: true", "runInParallel: false"]] });
    expect((await project.lab(GRADE)).code).toBe(0);
    expect(existsSync(project.state(...SAVED))).toBe(false);
  });

  test("of a newer version is refused and left alone, and changes no verdict", async () => {
    const project = makeProject(LATE_GUARDRAIL);
    mkdirSync(project.state("traces"), { recursive: true });
    writeFileSync(project.state(...SAVED), '{"version":2}');
    const graded = await project.lab(GRADE);
    expect(graded.code).toBe(1);
    expect(graded.stdout).not.toContain("lab trace");
    const opened = await project.lab(["trace", "4-triage-not-called"]);
    expect(opened.code).toBe(2);
    expect(unwrapped(opened.stderr)).toContain("newer workbook");
    expect(readFileSync(project.state(...SAVED), "utf8")).toBe('{"version":2}');
  });
});
