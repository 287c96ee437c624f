import { expect, test } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { type Files, readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { projectFiles, stepFiles } from "../../grader/project/handout/project-files.ts";
import { templateFiles } from "../../grader/project/templates.ts";
import { defaultSteps } from "../../grader/teach/marks/scheme.ts";
import manifest from "../../package.json" with { type: "json" };
import { deadLinks } from "./dead-links.ts";

/** `workbook/docs` is only what the browser shows, and what later projects are made from. */
const pagesOf = (files: Files) =>
  [...files.keys()].filter((path) => path.endsWith(".md") && !path.startsWith("workbook/docs/"));

test("a missing file, picture or heading is found, and code is not read", () => {
  const page =
    "# A `b`\n[1](#a-b) [2](#c) [3](x.md) ![4](y.png) `[5](z.md)` [6](https://a.example)";
  const files = new Map([["docs/a.md", Buffer.from(page)]]);
  expect(deadLinks(files, pagesOf(files))).toEqual(
    ["#c", "x.md", "y.png"].map((link) => `docs/a.md: ${link}`),
  );
});

test("every relative link in the docs, the lessons and the scaffold's lesson resolves", () => {
  const paths = ["README.md", ...manifest.files].filter((path) => !/^(steps|dist)$/.test(path));
  const files = new Map([
    ...paths.flatMap((path) => [...readFiles(PACKAGE_ROOT, path)]),
    ...stepFiles(),
  ]);
  const scaffold = templateFiles("lab", { id: "own", title: "Own" });
  files.set("steps/extras/own/README.md", scaffold.get("stub/README.md"));
  expect(deadLinks(files, pagesOf(files))).toEqual([]);
});

test.for([
  ["a project", undefined],
  ["a handout", ["8", "go-live"]],
])("every relative link in %s resolves", async ([, names]) => {
  const course = names && { steps: defaultSteps(selectSteps(names)) };
  const files = await projectFiles({ isHandout: Boolean(course), course });
  expect(deadLinks(files, pagesOf(files))).toEqual([]);
  expect(String(files.get("docs/testing.md"))).toContain("(../workbook/fixtures/openai/README.md)");
});
