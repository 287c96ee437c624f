import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import jsTokens from "js-tokens";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../grader/paths.ts";

const PARENT = ["cli", "web", "services", "project", "teach", "report", "workspace", "runner"];
const CHILD = ["child", "checks", "toolbox", "kit"];
const SHARED = ["protocol", "course"];

/** Each layer may import those after it. "grader" and "fixtures" stand for their loose files. */
const BOTTOM = [...SHARED, "grader", "acme", "schema", "fixtures", "openai"];
const STACKS = [
  [...PARENT, ...BOTTOM],
  [...CHILD, ...BOTTOM],
];

function layerOf(path) {
  const [top, folder, file] = path.split("/");
  return ["grader", "fixtures"].includes(top) && file ? folder : top;
}

function mayImport(file, target) {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (target === "package.json") return true;
  if (to === "bin") return file === "grader/runner/build/current-build.ts";
  if (from === "kit" && (to === "acme" || /^grader\/course\/(desk|steps|labs)/.test(target)))
    return false;
  // A check sees its own step's files, its contract and the toolbox's one entry.
  if (from === "checks") {
    const id = file.split("/")[2];
    const allowed = ["grader/toolbox/index.ts", `grader/course/labs/${id}.ts`];
    return allowed.includes(target) || target.startsWith(`grader/checks/${id}/`);
  }
  return STACKS.some((stack) => stack.includes(from) && stack.indexOf(from) <= stack.indexOf(to));
}

/** Any string that is a relative path to a source file, so that no form of import is missed. */
function importsOf(file, source) {
  return [...jsTokens(source)]
    .filter(
      ({ type, value }) => type === "StringLiteral" && /^"\.\.?\/.*\.(tsx?|js|json)"$/.test(value),
    )
    .map(({ value }) => join(dirname(file), JSON.parse(value)).replaceAll(sep, "/"));
}

test("grader/ has no folder but its layers", () => {
  const entries = readdirSync(join(PACKAGE_ROOT, "grader"), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect([...PARENT, ...CHILD, ...SHARED]).toEqual(expect.arrayContaining(folders));
});

test("every import goes down, and none crosses between the parent and the child", () => {
  const files = ["grader", "fixtures"]
    .flatMap((dir) =>
      readdirSync(join(PACKAGE_ROOT, dir), { recursive: true, withFileTypes: true }),
    )
    .filter(({ name }) => /\.tsx?$/.test(name))
    .map(({ parentPath, name }) =>
      relative(PACKAGE_ROOT, join(parentPath, name)).replaceAll(sep, "/"),
    );
  const wrong = files.flatMap((file) =>
    importsOf(file, readFileSync(join(PACKAGE_ROOT, file), "utf8"))
      .filter((target) => !mayImport(file, target))
      .map((target) => `${file} imports ${target}`),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});

test.each([
  ['import type { World } from "../kit/world.ts";', false],
  ['type Main = typeof import("../child/main.ts");', false],
  ['await import("../cli/main.ts");', false],
  ['export * from "../protocol/report.ts";', true],
])("in the runner, %s is allowed: %s", (source, isAllowed) => {
  const file = "grader/runner/grader.ts";
  expect(importsOf(file, source).map((target) => mayImport(file, target))).toEqual([isAllowed]);
});
