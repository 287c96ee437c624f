import { defineStep } from "../contract/define-step.ts";

export const testingLab = defineStep({
  id: "testing",
  title: "Testing the desk",
  minutes: 140,
  goal: "Know that it works",
  after: 8,
  talks: true,
  // Run by itself, a check runs the whole test file against six desks.
  checkLimitMs: 45_000,
  answersInChecks: ["billing.ts", "desks.ts"],
  // It fails the steps, but passes enough of their checks to earn marks.
  answersInStubs: ["desk.ts"],
  packages: ["vitest", "agents-workbook/testing"],
  files: { "desk.test.ts": {}, "scripted.test.ts": {} },
});
