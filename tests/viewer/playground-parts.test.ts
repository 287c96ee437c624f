import { expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { NO_ERROR } from "../../grader/protocol/checks.ts";
import type { CheckReport } from "../../grader/protocol/report.ts";
import { inConversation } from "../../grader/services/conversation/trouble.ts";
import { faultsFor } from "../../grader/services/playground/faults.ts";

test("an exercise is offered the faults that can affect it, its own first", () => {
  const [first, ...others] = faultsFor(stepById("01-one-agent"));

  expect(first).toBe("status-500");
  expect(others).toContain("provider-500");
  expect(others.join()).not.toMatch(/db-|classifier|misroute|leaks|indexing/);
  expect(faultsFor(stepById("04-guardrail"))).toContain("classifier-garbled");
});

function told(error: string, provocation: object) {
  const at = { file: "steps/04-guardrail/guardrail.ts", line: 17 };
  const detail = { expected: NO_ERROR, happened: `It threw ${error}`, causes: [], look: "Look at" };
  const failure = { status: "failed", at, detail } as unknown as CheckReport;
  const calm = { stepId: "04-guardrail", faults: [], isPlayed: false };
  return inConversation(failure, { ...calm, ...provocation }).detail;
}

test("a throw that a person provoked is not called a mistake in the code", () => {
  expect(told("ModelBehaviorError", { isPlayed: true })).toEqual({
    happened: "The run threw ModelBehaviorError",
    causes: [expect.stringContaining("you gave as the model")],
    look: expect.stringMatching(/^The error passed through .*guardrail.ts:17.*Step 8/),
  });
  expect(told("Error", { stepId: "08-failure-drills", faults: ["provider-500"] })).toMatchObject({
    causes: [expect.stringContaining("provider-500 is on")],
    look: expect.not.stringContaining("Step 8"),
  });
});

test("a throw that nothing provoked, or a programming error, still says where to look", () => {
  expect(told("Error", {})?.look).toBe("Look at");
  expect(told("TypeError", { isPlayed: true })?.look).toBe("Look at");
});
