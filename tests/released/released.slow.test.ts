// The folder beside this file holds what release 1.0.0 shipped and wrote. It is never edited.
import { cpSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { flat, makeProject } from "../loop/project.ts";

const RELEASE = join(import.meta.dirname, "1.0.0");

function releasedProject() {
  const project = makeProject();
  const copy = (from, to) =>
    cpSync(join(RELEASE, from), join(project.dir, to), { recursive: true });
  copy("project", ".");
  copy("solutions", "steps");
  copy("class", "out");
  renameSync(join(project.dir, "state"), join(project.dir, ".workbook"));
  renameSync(join(project.dir, "out/state"), join(project.dir, "out/.workbook-class"));
  const lab = async (line, options) => {
    const { code, stdout, stderr } = await project.lab(line, options);
    expect(code, `${line}\n${stdout}${stderr}`).toBe(0);
    return flat(stdout);
  };
  return { ...project, copy, lab };
}

test("the eight solutions still pass, under the course file", async () => {
  expect(await releasedProject().lab("grade --course course.yaml")).toMatch(
    /8 of 8 steps passed.*Marks: 100/,
  );
});

test("progress, hints, backups, traces and chats open whole", async () => {
  const { lab, edit, read } = releasedProject();
  expect(await lab("status")).toMatch(/Context and authorisation stale.*Blocking guardrail stale/);
  expect(await lab("hint 4 --check triage-not-called")).toContain("Hint 2 of");
  expect(await lab("trace 4-triage-not-called")).toContain("write my history essay");
  expect(await lab("trace monday --web")).toContain(".html");

  edit({ "03-triage/agents.ts": "// lost" });
  await lab("reset 3 --undo");
  expect(read("03-triage/agents.ts")).toBe(
    readFileSync(join(RELEASE, "solutions/03-triage/agents.ts"), "utf8"),
  );

  await lab("chat monday", { input: "Is the API down?\n" });
  expect(await lab("trace monday")).toMatch(/Can you show me my invoices\?.*Is the API down\?/);
});

test("a project is updated, and keeps its work", async () => {
  const { lab, read } = releasedProject();
  const work = read("04-guardrail/guardrail.ts");
  expect(await lab("update")).toContain("Updated to workbook");
  expect(read("04-guardrail/guardrail.ts")).toBe(work);
});

test("a class keeps its results when a late submission is marked", async () => {
  const { lab, copy, dir } = releasedProject();
  copy("solutions/01-one-agent", "in/late/01-one-agent");
  await lab("class in --out out --steps 1");
  expect(readFileSync(join(dir, "out/gradebook.csv"), "utf8")).toMatch(
    /^ada,10,10,.*\s+late,10,10,/m,
  );
});
