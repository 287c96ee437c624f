// `pnpm check:lift` installs and runs lifted projects. These look at what is chosen and written.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { readFiles } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { chooseDesk } from "../../grader/project/lift/choose-desk.ts";
import { planProject } from "../../grader/project/lift/lift-desk.ts";
import { runCli } from "../support/cli.ts";
import { applyEdits, type Edits, writeSubmission } from "../support/submission.ts";
import { read, scratchDir, snapshot, write } from "./project.ts";

const KEY = `sk-proj-${"aB3".repeat(12)}`;
const GUARDRAIL = "04-guardrail/guardrail.ts";
const upTo = (last: number) => CORE_STEPS.slice(0, last).map(({ id }) => id);
const solved = (path: string) => read(PACKAGE_ROOT, `solutions/${path}`);

/** A learner who has solved these folders, and then made these edits. */
function learner(folders: string[], edits: Edits = {}) {
  const cwd = scratchDir();
  const answers = folders.flatMap((folder) => [
    ...readFiles(join(PACKAGE_ROOT, "solutions"), folder),
  ]);
  const texts = Object.fromEntries(answers.map(([path, bytes]) => [path, String(bytes)]));
  const module = writeSubmission(join(cwd, "steps"), texts, "stubs");
  applyEdits(module.root, edits);
  return { cwd, module };
}

/** With the grader's verdicts given, and nothing loaded. */
async function plan(
  { module }: ReturnType<typeof learner>,
  failing: string[] = [],
  named?: string,
) {
  const findFailure = async ({ id }: { id: string }) =>
    failing.includes(id) ? "a-check" : undefined;
  const { files, summary, sections } = await planProject(
    module,
    await chooseDesk(module, findFailure, named),
  );
  const said = Object.fromEntries(sections.map(([heading, lines]) => [heading, lines.join("\n")]));
  return { files, summary, said, standIns: said["Stood in for by the provided solution"] };
}

test.for([
  { folders: upTo(4), desk: "04-guardrail/handle-message", lacks: /^Memory/ },
  { folders: upTo(6), desk: "06-sessions/handle-message", lacks: /^Searching/ },
  { folders: upTo(8), desk: "08-failure-drills/handle-message", lacks: /^Streamed/ },
  { folders: [...upTo(8), "extras/streaming"], desk: "extras/streaming/server", lacks: /^Tickets/ },
  {
    folders: [...upTo(8), "extras/injection", "extras/night-shift"],
    desk: "extras/night-shift/night-desk",
    lacks: /^Streamed.*\nConfirmation/,
  },
])("serves $desk with no file of the reference's", async ({ folders, desk, lacks }) => {
  const { files, said, standIns } = await plan(learner(folders));

  expect(String(files.get("src/desk.ts"))).toContain(`"../desk/${desk}"`);
  expect(standIns).toBeUndefined();
  expect(said["Still throws a TODO"]).toBeUndefined();
  expect(said["This desk lacks"]).toMatch(lacks);
  expect([...files.keys()].filter((path) => /\{\{\w+\}\}/.test(String(files.get(path))))).toEqual(
    [],
  );
});

test("go-live takes stand-ins for the labs that were skipped, and names the labs that it leaves", async () => {
  const { said, standIns } = await plan(
    learner([...upTo(8), "extras/streaming", "extras/go-live", "extras/memory"]),
  );

  expect(standIns?.split("\n").sort()).toEqual(["Lab injection", "Lab night-shift"]);
  expect(said["Left behind"]).toContain("Lab memory: desk.ts, store.ts, summary.ts.");
  expect(said["This desk lacks"]).toBeUndefined();
});

test("a half-finished desk gives way to one that passes, unless it is named", async () => {
  const todo = 'export function handleSupportMessage() { throw new Error("TODO: finish"); }';
  const halfway = learner(upTo(6), { "07-docs-search/handle-message.ts": todo });

  const { summary, said } = await plan(halfway, ["07-docs-search"]);
  expect(summary).toContain("step 6");
  expect(said["Left behind"]).toMatch(/Step 7: handle-message.ts. It fails .*a-check.*--desk 7/);

  expect((await plan(halfway, upTo(8))).summary).toMatch(/step 6. None of your desks passes/);
  expect((await plan(halfway, [], "7")).said["Still throws a TODO"]).toContain(
    "07-docs-search/handle",
  );
  await expect(plan(halfway, [], "8")).rejects.toThrow("Step 8 is not started");
  await expect(plan(halfway, [], "2")).rejects.toThrow("The desks are: 4, 5, 6");
});

test("a stand-in keeps its own helper beside the learner's file of that name", async () => {
  const mine = 'export const mine = "Mine";';
  const edits = {
    "extras/streaming/notes.ts": mine,
    "extras/night-shift/retry.ts": mine,
    "extras/go-live/tables.ts": `${solved("extras/go-live/tables.ts")}import "../night-shift/retry";`,
    "extras/go-live/answer.ts": 'import "../night-shift/ticketing";',
    "extras/go-live/server.ts": 'import "./answer"; import "../night-shift/night-desk";',
  };
  const { files, said } = await plan(learner([...upTo(8), "extras/go-live"], edits));

  const text = (name: string) => String(files.get(`desk/extras/night-shift/${name}`));
  expect(text("retry.ts")).toBe(mine);
  expect(text("retry.provided.ts")).toBe(solved("extras/night-shift/retry.ts"));
  expect(text("night-desk.ts")).toContain('"./retry.provided.ts"');
  expect(said["Left behind"]).toContain("Lab streaming: notes.ts.");
});

test("takes the learner's tests and eval cases", async () => {
  const { files, said } = await plan(learner([...upTo(8), "extras/testing", "extras/evals"]));

  expect(String(files.get("desk/extras/testing/desk.ts"))).toContain("08-failure-drills/handle");
  expect(files.has("desk/extras/testing/support.ts")).toBe(true);
  expect(String(files.get("desk/extras/evals/cases.json"))).toBe(solved("extras/evals/cases.json"));
  expect(said.Taken).toMatch(/npm test.*step 8's desk.\n`npm run eval`/);
});

test("refuses code that holds a key, and does not print the key", async () => {
  const edits = { [GUARDRAIL]: `const key = "${KEY}";\n${solved(GUARDRAIL)}` };
  const error = await plan(learner(upTo(4), edits)).catch(String);

  expect(error).toContain(`steps/${GUARDRAIL}:1 holds an API key`);
  expect(error).not.toContain(KEY);
});

test("in a handout, it takes the learner's own desk, and never the solutions", async () => {
  const [finished, empty, skipped] = [learner(upTo(4)), learner([]), learner(upTo(4).slice(1))];
  write(finished.cwd, "workbook/stand-ins/01-one-agent/status-tool.js", "export let compiled;");
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(finished.cwd);
  onTestFinished(() => cwd.mockRestore());

  expect((await plan(finished)).standIns).toBeUndefined();
  await expect(plan(empty)).rejects.toThrow(/no desk yet.*handout/);
  const { files, standIns } = await plan(skipped);
  expect(standIns).toMatch(/^Step 1 \(minified/);
  expect([...files.keys()].filter((path) => path.includes("/01-"))).toEqual([
    "desk/01-one-agent/status-tool.js",
  ]);
});

test("the command takes every file that the code loads, and no key", async () => {
  const loads = `import { readFileSync } from "node:fs";
    import { join } from "node:path";
    import "../lib/words.ts";
    import "../lib/app.env";
    readFileSync(new URL("../extras/prompts/mine.md", import.meta.url));
    readFileSync(join(import.meta.dirname, "../data/prompt.txt"));
    for (const name of ["one"]) await import(\`./rules/\${name}.ts\`);`;
  const { cwd } = learner(upTo(4).slice(1), {
    [GUARDRAIL]: `${loads}\n${solved(GUARDRAIL)}`,
    "lib/words.js": 'export { default } from "./words.json";',
    "lib/words.json": "[]",
    "lib/app.env.ts": "export {};",
    "extras/prompts/mine.md": "Mine",
    "data/prompt.txt": "Mine",
    "04-guardrail/rules/one.ts": "export {};",
    "04-guardrail/scratch.ts": "Nothing imports this",
    "04-guardrail/prod.env": "DSN=mine",
    "04-guardrail/notes.txt": KEY,
  });
  write(cwd, "private.txt", "Outside the steps");
  symlinkSync(join(cwd, "private.txt"), join(cwd, "steps/data/link.txt"));
  const before = snapshot(join(cwd, "steps"));

  const { code, stdout, stderr } = await runCli(["lift", "out", "--desk", "4"], { cwd });

  expect([code, stderr]).toEqual([0, ""]);
  expect(
    [...readFiles(join(cwd, "out/desk")).keys()].filter((path) => !/^0[1-3]/.test(path)),
  ).toEqual([
    GUARDRAIL,
    "04-guardrail/handle-message.ts",
    "04-guardrail/rules/one.ts",
    "data/prompt.txt",
    "extras/evals/cases.json",
    "extras/prompts/mine.md",
    "lib/app.env.ts",
    "lib/words.js",
    "lib/words.json",
  ]);
  for (const list of [stdout, read(cwd, "out/README.md")]) {
    expect(list).toMatch(
      /Stood in.*Step 1.*Left behind.*scratch.ts.*notes.txt.*prod.env.*link.txt/s,
    );
  }
  expect(snapshot(join(cwd, "steps"))).toEqual(before);
});

test.for([
  ["a folder that is not empty", "out/notes.txt", /not empty \(notes.txt\)/],
  ["a desk that does not load", `steps/${GUARDRAIL}`, /does not load.*supportScopeGuardrail/],
])("refuses %s, and writes nothing", async ([, path, cause]) => {
  const { cwd } = learner(upTo(4));
  write(cwd, path, "export {};");
  const before = snapshot(cwd);
  const { code, stderr } = await runCli(["lift", "out", "--desk", "4"], { cwd });
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([2, expect.stringMatching(cause)]);
  expect(snapshot(cwd)).toEqual(before);
});
