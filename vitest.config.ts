import { defineConfig } from "vitest/config";

// The runner has time limits of its own; these only stop a test that hangs.
const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    globalSetup: "tests/support/build-once.ts",
    // The tests mostly wait for processes of their own, so no core need be kept for Vitest.
    maxWorkers: "100%",
    projects: [
      { test: { name: "steps", include: ["grader/vitest/*.test.ts"], ...timeouts } },
      {
        test: { name: "workbook", include: ["tests/**/*.test.ts"], maxConcurrency: 2, ...timeouts },
      },
    ],
  },
});
