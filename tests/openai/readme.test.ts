// Runs the README's examples and recipes, each a file of tests, as part of this file.
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import library from "../../fixtures/openai/package.json" with { type: "json" };
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import course from "../../package.json" with { type: "json" };
import { libraryExamples } from "../../scripts/library-examples.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

const dir = makeTempDir();
afterAll(() => removeDir(dir));
symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(dir, "node_modules"), "junction");

const examples = libraryExamples("agents-workbook/testing");
for (const [file, text] of examples)
  writeFileSync(join(dir, file), text.replace("node:test", "vitest"));
// Jest's example runs in `pnpm check:library`.
for (const file of examples.keys()) {
  if (/\.test\.(ts|mjs)$/.test(file))
    describe(file, async () => void (await import(join(dir, file))));
}

test("the package is built from the course's own versions", () => {
  const pins = { ...course.dependencies, ...course.devDependencies };

  expect(pins).toMatchObject(library.devDependencies);
  expect(library.version).toBe(course.version);
});
