import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { currentCourse, folderOf, stepById } from "../../grader/course/course.ts";
import { type CarryingStep, isCarrying, planCarry } from "../../grader/workspace/carry.ts";
import { rewriteImports } from "../../grader/workspace/relative-imports.ts";
import { todoCommentOf, withTodoComments } from "../../grader/workspace/todo-comment.ts";
import { readTree } from "../support/file-tree.ts";
import { flat, makeProject, solved } from "./project.ts";

const deskOf = (id: string) => `${id}/handle-message.ts`;
const [FOUR, FIVE, SIX] = ["04-guardrail", "05-tracing", "06-sessions"].map(deskOf) as [
  string,
  string,
  string,
];
const commentOf = (id: string) => todoCommentOf(stepById(id)) as string;

describe("rewriting imports", () => {
  const rewrite = (source: string) => rewriteImports(source, (path) => `<${path}>`);

  test.each([
    'import { a } from "./a";',
    "import type { A } from './a.js'",
    'import "./a.ts";',
    'export * from "./a";',
    'export {\n  a,\n} from /* why */\n  "./lib/a";',
    "const a = await import(`./a`);",
    'type A = typeof import( "../02-context/context" );',
    'import data from "./data.json" with { type: "json" };',
    'readFileSync(new URL("./schema.sql", import.meta.url));',
    'const quote = /"/; import(".");',
  ])("rewrites %s", (source) => {
    expect(rewrite(source)).toBe(source.replace(/(?<=["'`])\.[\w./-]*/, "<$&>"));
  });

  test("rewrites the start of a computed path", () => {
    expect(rewrite("import(`./${name}.ts`)")).toBe("import(`<./>${name}.ts`)");
  });

  test.each([
    'import { z } from "zod";',
    '// import { a } from "./a";',
    "const prompt = `Quote from './docs'`;",
    'Buffer.from("./a"); const path = "./a"; const o = { from: "./a" };',
  ])("leaves %s", (source) => {
    expect(rewrite(source)).toBe(source);
  });
});

test("every carried-on stub opens with a comment of TODOs", () => {
  for (const step of currentCourse().steps.filter(isCarrying))
    expect(todoCommentOf(step)).toContain("TODO");
});

test("an earlier stub's TODO lines are left behind, unless the learner has changed them", () => {
  const todo =
    '  // TODO (stage 4): add the guardrail. When it trips, return "blocked", with a reply.';
  const kept = `${todo} Ask Ana.\r\n// TODO: mine\r\nconst text = \`\n${todo}\n\`;\r\n`;

  expect(withTodoComments(`${todo}\r\n${kept}${todo}`, [])).toBe(kept);
});

test("start carries the learner's file on, with each step's TODOs in place of the last's", async () => {
  const own = '/** Mine. */\r\nimport { a } from "./guardrail";\r\nimport "../shared/log";\r\n';
  const added = "\r\nexport const TRACE_SENSITIVE_DATA: boolean = true;\r\n";
  const carried = own.replace("./guardrail", "../04-guardrail/guardrail") + added;
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  const project = makeProject({ [FOUR]: own });
  project.edit({ [FIVE]: `\uFEFF${crlf(project.read(FIVE))}` });

  expect((await project.lab("start 5")).code).toBe(0);
  expect(project.read(FIVE)).toBe(crlf(`${commentOf("05-tracing")}\n`) + carried);
  expect(project.read(FOUR)).toBe(own);
  expect((await project.lab("start 5")).stdout).toContain("already");

  project.edit({ [FIVE]: `import "zod";\r\n${project.read(FIVE).replaceAll("TODO", "Done")}` });
  await project.lab("start 6");
  expect(project.read(SIX)).toBe(crlf(`${commentOf("06-sessions")}\nimport "zod";\n`) + carried);
});

test("an edited file is refused, and under --force backed up", async () => {
  const project = makeProject(solved("04-guardrail"));
  const edited = `${project.read(FIVE)}// only a comment\n`;
  project.edit({ [FIVE]: edited });

  const refusal = await project.lab("start 5 --yes");
  expect([refusal.code, refusal.stderr]).toEqual([2, expect.stringContaining("--force")]);
  expect(project.read(FIVE)).toBe(edited);

  await project.lab("start 5 --force");
  expect(project.read(FIVE)).toContain("../04-guardrail/guardrail");
  await project.lab("reset 5 --undo");
  expect(project.read(FIVE)).toBe(edited);
});

test("after a skipped step, a pipe is told of --yes and nothing changes", async () => {
  const project = makeProject();
  const before = readTree(project.steps);
  const { code, stderr } = await project.lab("start 6");
  expect([code, flat(stderr)]).toEqual([2, expect.stringContaining("add --yes")]);
  expect(readTree(project.steps)).toEqual(before);
});

test("the reference's helpers come along, beside the learner's own, and the desk runs", async () => {
  const project = makeProject({ "08-failure-drills/front-desk.ts": "// mine" });
  expect((await project.lab("start 8 --yes")).stdout).toContain("front-desk-2.ts");
  expect(project.read("08-failure-drills/front-desk.ts")).toBe("// mine");

  const { steps } = JSON.parse(
    (await project.lab("grade 8 --json --check keeps-docs-search")).stdout,
  );
  expect(steps[0].status).toBe("passed");
});

test("a deleted step is laid out again", async () => {
  const project = makeProject({ ...solved("04-guardrail"), "05-tracing": null });
  await project.lab("start 5");
  expect(Object.keys(readTree(join(project.steps, "05-tracing")))).toContain("findings.ts");
});

test("with no solutions, it goes on from the learner's last desk", async () => {
  const seven = stepById("07-docs-search") as CarryingStep;
  expect(await planCarry(seven, makeProject().steps, undefined)).toBeUndefined();

  const carry = await planCarry(seven, makeProject(solved("04-guardrail")).steps, undefined);
  expect(carry && folderOf(carry.from)).toBe("04-guardrail");
  const comments = ["05-tracing", "06-sessions", "07-docs-search"].map(commentOf);
  expect(carry?.files.get("handle-message.ts")).toContain(comments.join("\n"));
});

test("start brings the files that the desk reads, and declares the step's new export", async () => {
  const own = 'import fs from "node:fs";\nfs.readFileSync(`${import.meta.dirname}/blocked.md`);\n';
  const project = makeProject({ [FOUR]: own, "04-guardrail/blocked.md": "No." });
  expect((await project.lab("start 5")).stdout).toContain("blocked.md");
  expect(project.read("05-tracing/blocked.md")).toBe("No.");
  expect(project.read(FIVE)).toMatch(
    /"node:fs";\n\nexport const TRACE_SENSITIVE_DATA: boolean = \w+;\nfs\./,
  );
});

test("start hides no answer in JavaScript with a stub, and carries it on", async () => {
  const project = makeProject({
    [FOUR]: null,
    [FOUR.replace(".ts", ".js")]: "export const mine = 1;\n",
  });
  await project.lab("start 4");
  expect(() => project.read(FOUR)).toThrow("ENOENT");
  await project.lab("start 5");
  expect(project.read(FIVE)).toContain("export const mine");
});
