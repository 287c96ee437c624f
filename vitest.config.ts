import { defineConfig } from "vitest/config";

// The runner has time limits of its own; these only stop a test that hangs.
const shared = { testTimeout: 180_000, hookTimeout: 180_000, maxConcurrency: 2 };

/** Tests that wait for a browser, a Postgres server, an install or a time limit. */
const SLOW = "tests/**/*.slow.test.ts";
const CORPUS = "tests/corpus/*.test.ts";

export default defineConfig({
  test: {
    globalSetup: "tests/support/build-once.ts",
    // The tests mostly wait for processes of their own, so no core need be kept for Vitest.
    maxWorkers: "100%",
    projects: [
      { test: { name: "steps", include: ["grader/cli/*.test.ts"], ...shared } },
      {
        test: {
          name: "workbook",
          include: ["tests/**/*.test.ts"],
          exclude: [SLOW, CORPUS],
          ...shared,
        },
      },
      { test: { name: "slow", include: [SLOW], ...shared } },
      { test: { name: "corpus", include: [CORPUS], ...shared } },
    ],
  },
});
