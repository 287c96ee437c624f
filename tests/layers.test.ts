import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_COURSE } from "../grader/course/course.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { importsOf, sourceFiles, sourceOf } from "./support/imports.ts";

const PARENT = ["cli", "web", "services", "project", "teach", "report", "workspace", "runner"];
const CHILD = ["child", "checks", "toolbox", "kit"];
const SHARED = ["protocol", "course"];

/** Each layer may import those after it. "grader" and "fixtures" stand for their loose files. */
const BOTTOM = [...SHARED, "grader", "acme", "schema", "fixtures", "openai"];
const STACKS = [
  [...PARENT, ...BOTTOM],
  [...CHILD, ...BOTTOM],
];

const ABOUT_ACME = /^grader\/course\/(course.ts|contract\/desk.ts|steps|labs)/;

function layerOf(path) {
  const [top, folder, file] = path.split("/");
  return ["grader", "fixtures"].includes(top) && file ? folder : top;
}

function mayImport(file, target) {
  const [from, to] = [layerOf(file), layerOf(target)];
  if (target === "package.json") return true;
  if (to === "bin") return file === "grader/runner/build/current-build.ts";
  if (from === "kit" && (to === "acme" || ABOUT_ACME.test(target))) return false;
  // A lab's types are written once, in the file that it hands out. No code may come from there.
  if (to === "solutions") {
    const mentions = sourceOf(file).match(/(import|export) [^;]*\/solutions\/[^;]*;/g) ?? [];
    return (
      file.startsWith("grader/course/labs/") && mentions.every((one) => /^\w+ type /.test(one))
    );
  }
  // A check sees its own step's files, its contract and the toolbox's one entry.
  if (from === "checks") {
    const id = file.split("/")[2];
    const allowed = ["grader/toolbox/index.ts", `grader/course/labs/${id}.ts`];
    return allowed.includes(target) || target.startsWith(`grader/checks/${id}/`);
  }
  return STACKS.some((stack) => stack.includes(from) && stack.indexOf(from) <= stack.indexOf(to));
}

const IMPORTS = sourceFiles("grader", "fixtures", "scripts").flatMap((file) =>
  importsOf(file).map((target) => [file, target]),
);

test("grader/ has no folder but its layers", () => {
  const entries = readdirSync(join(PACKAGE_ROOT, "grader"), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect([...PARENT, ...CHILD, ...SHARED]).toEqual(expect.arrayContaining(folders));
});

test("every import goes down, and none crosses between the parent and the child", () => {
  const wrong = IMPORTS.filter(
    ([file, target]) => !file.startsWith("scripts/") && !mayImport(file, target),
  );
  expect(IMPORTS.length).toBeGreaterThan(1000);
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

test("the engine knows no lab by name", () => {
  // `lab shift` plays one lab, and `lift` makes a project of the labs that it can use.
  const aboutLabs = /^grader\/(checks|course\/labs|services\/shift|cli\/shift.ts|project\/lift)/;
  const { labs } = BUILT_IN_COURSE;
  const named = sourceFiles("grader")
    .filter((file) => !aboutLabs.test(file))
    .flatMap((file) => {
      const code = sourceOf(file).replace(/\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, "");
      const names = ({ id }) => new RegExp(`["'\`]${id}["'\`]|(labs|checks|extras)/${id}\\b`);
      return labs.filter((lab) => names(lab).test(code)).map(({ id }) => `${file} names ${id}`);
    });
  expect(named).toEqual([]);
});

/**
 * Each import that lies on a cycle between folders. Within any folder, the nodes are its subfolders
 * and its loose files taken together.
 */
function importsInCycles(imports) {
  const edges = imports.flatMap(([file, target]) => {
    const [from, to] = [file, target].map((path) => [...path.split("/").slice(0, -1), "*"]);
    const depth = from.findIndex((part, index) => part !== to[index]) + 1;
    const nodeOf = (parts) => parts.slice(0, depth).join("/");
    return depth === 0 ? [] : { from: nodeOf(from), to: nodeOf(to), file, target };
  });
  const reaches = (start, goal) => {
    const seen = new Set([start]);
    for (const node of seen) for (const { from, to } of edges) if (from === node) seen.add(to);
    return seen.has(goal);
  };
  return edges
    .filter(({ from, to }) => reaches(to, from))
    .map(({ from, to, file, target }) => `${from} -> ${to}: ${file} imports ${target}`);
}

test("no folder at any depth is in an import cycle", () => {
  expect(importsInCycles(IMPORTS)).toEqual([]);
});

test.each([
  ["two files of one folder", "a/x>a/y a/y>a/x", 0],
  ["a folder's loose files and its subfolder", "a/x>a/b/y a/b/z>a/w", 2],
  ["three folders, by way of their subfolders", "a/b/i/x>a/c/y a/c/y>a/d/z a/d/z>a/b/j/x", 3],
  ["two ways down to one folder", "a/x>b/x a/x>c/x b/x>c/x", 0],
])("imports in a cycle, among %s", (_, imports, count) => {
  expect(importsInCycles(imports.split(" ").map((one) => one.split(">")))).toHaveLength(count);
});
