import { defineStep } from "../step.ts";

export const testingLab = defineStep({
  id: "testing",
  title: "Testing the desk",
  minutes: 75,
  packages: ["vitest", "agents-workbook/testing"],
  files: { "desk.test.ts": {}, "scripted.test.ts": {} },
});
