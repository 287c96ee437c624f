// `pnpm check:lift` installs and runs a lifted project. These look at what is written.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { runCli } from "../support/cli.ts";
import { writeSubmission } from "../support/submission.ts";
import { read, scratchDir, snapshot, write } from "./project.ts";

const GUARDRAIL = `import { prompt } from "./parts/index.js";
export const supportScopeGuardrail = () => { throw new Error("TODO: " + prompt); };`;

test("lifts the learner's own files, and names what stands in and what is unfinished", async () => {
  const cwd = scratchDir();
  const edits = {
    "04-guardrail/guardrail.js": GUARDRAIL,
    "04-guardrail/parts/index.ts": 'export const prompt = "Mine";',
    "04-guardrail/prompt.txt": "Mine too",
    "04-guardrail/scratch.ts": "Nothing imports this",
    "04-guardrail/.env": "OPENAI_API_KEY=mine",
  };
  writeSubmission(join(cwd, "steps"), edits, "stubs");
  const before = snapshot(join(cwd, "steps"));

  const { code, stdout } = await runCli(["lift", "out"], { cwd });

  expect(code).toBe(0);
  const said = stdout.replace(/\s+/g, " ");
  expect(said).toContain("Step 1, Step 2, Step 3, Step 6, Step 7, Lab streaming, Lab testing.");
  expect(said).toMatch(/still throw a TODO: .*desk\/04-guardrail\/guardrail\.js/);
  expect([...readFiles(join(cwd, "out/desk/04-guardrail")).keys()]).toEqual([
    "guardrail.js",
    "handle-message.ts",
    "parts/index.ts",
    "prompt.txt",
  ]);
  expect(read(cwd, "out/desk/extras/testing/desk.ts")).toContain("../streaming/handle-message");
  expect(snapshot(join(cwd, "steps"))).toEqual(before);
});

test.for([
  ["a folder that is not empty", "out/notes.txt", /not empty \(notes.txt\)/],
  ["a handout with work missing", "workbook/stand-ins/any.js", /not started: .*Lab streaming/s],
])("refuses %s, and writes nothing", async ([, path, cause]) => {
  const cwd = scratchDir();
  writeSubmission(join(cwd, "steps"), {}, "stubs");
  write(cwd, path, "");
  const before = snapshot(cwd);
  const { code, stderr } = await runCli(["lift", "out"], { cwd });
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([2, expect.stringMatching(cause)]);
  expect(snapshot(cwd)).toEqual(before);
});
