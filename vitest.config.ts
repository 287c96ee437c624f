import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The package's exports, from their sources. tsconfig.json has the same list. */
const alias = {
  "agents-workbook/testing/vitest": source("fixtures/openai/testing/vitest.ts"),
  "agents-workbook/testing": source("fixtures/openai/testing/index.ts"),
  "agents-workbook/kit": source("grader/toolbox/public-kit.ts"),
};

// The runner has time limits of its own; these only stop a test that hangs.
const shared = { alias, testTimeout: 600_000, hookTimeout: 600_000, maxConcurrency: 2 };

/** Tests that grade many times, or wait for a browser, a Postgres server, an install or a limit. */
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
          include: ["tests/**/*.test.ts", "solutions/**/*.test.ts"],
          exclude: [SLOW, CORPUS],
          ...shared,
        },
      },
      { test: { name: "labs", include: ["steps/**/*.test.ts"], ...shared } },
      { test: { name: "slow", include: [SLOW], ...shared } },
      { test: { name: "corpus", include: [CORPUS], ...shared, maxConcurrency: 3 } },
    ],
  },
});
