import { existsSync, lstatSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { describeUpdate } from "../../grader/project/handout/describe-update.ts";
import { updateProject } from "../../grader/project/handout/update-project.ts";
import { writeSubmission } from "../support/submission.ts";
import { backdate, newProject, read, scratchDir, snapshot, write } from "./project.ts";

const STUB = "steps/04-guardrail/guardrail.ts";
const LESSON = "steps/04-guardrail/README.md";
const OLD_STUB = "// TODO: as an earlier release had it\nexport {};\n";

vi.mock("../../grader/course/stubs.json", async (original) => {
  const archive = structuredClone((await original()).default);
  archive.files["02-context/billing-tools.ts"].push("// TODO: from the archive\n");
  return { default: archive };
});

// A few files serve for the workbook's thousand, which would take seconds to write for each test.
vi.mock("../../grader/project/handout/workbook-copy.ts", async (original) => ({
  ...(await original()),
  workbookCopy: async () => new Map([["grader/cli/main.ts", Buffer.from("// today's")]]),
}));

test.each([false, true])("an old project ends up as a new one (handout: %s)", async (isHandout) => {
  const root = await newProject({ isHandout });
  const fresh = snapshot(root);
  backdate(root, {
    [STUB]: OLD_STUB,
    [LESSON]: "# An older lesson\n",
    "package.json": "{}",
    "workbook/grader/cli/main.ts": "// older",
    "workbook/grader/dropped.ts": "// gone since",
  });
  rmSync(join(root, "steps/08-failure-drills"), { recursive: true });

  const stdout = describeUpdate(await updateProject(root));
  expect(snapshot(root)).toEqual(fresh);
  expect(stdout).toMatch(/Added\n {2}steps\/08-failure-drills\/README.md/);
  expect(stdout).toContain(`  ${LESSON}\n  ${STUB}\n  workbook/ (1 file)`);
  expect(stdout).toContain("npm install");
  expect(describeUpdate(await updateProject(root))).toMatch(/^Nothing to bring in[^\n]*$/);
});

test.each([
  ["a comment", `${OLD_STUB}// a thought\n`],
  ["a blank line", `${OLD_STUB}\n`],
  ["an emptied file", ""],
])("%s is work, until it is undone", async (_name, edited) => {
  const root = await newProject();
  const latest = read(root, STUB);
  backdate(root, { [STUB]: OLD_STUB });
  write(root, STUB, edited);
  expect(describeUpdate(await updateProject(root))).toContain(`changes them\n  ${STUB}`);
  expect(read(root, STUB)).toBe(edited);

  write(root, STUB, OLD_STUB);
  await updateProject(root);
  expect(read(root, STUB)).toBe(latest);
});

test("CRLF and a byte order mark are not work", async () => {
  const root = await newProject();
  const latest = read(root, STUB);
  backdate(root, { [STUB]: OLD_STUB });
  write(root, STUB, `\uFEFF${OLD_STUB.replaceAll("\n", "\r\n")}`);
  await updateProject(root);
  expect(read(root, STUB)).toBe(latest);
});

test("files of the learner's own stay, wherever they are, and so does a dropped stub", async () => {
  const root = await newProject();
  backdate(root, { "docs/dropped.md": "old", "steps/02-context/dropped.ts": "old" });
  const mine = ["docs/dropped.md", "README.md", "steps/02-context/notes.md", "workbook/mine.ts"];
  for (const path of mine) write(root, path, "mine");
  await updateProject(root);
  expect(mine.map((path) => read(root, path))).toEqual(mine.map(() => "mine"));
  expect(read(root, "steps/02-context/dropped.ts")).toBe("old");
});

test("a stub does not come back to hide the learner's JavaScript", async () => {
  const root = await newProject();
  renameSync(join(root, STUB), join(root, STUB.replace(".ts", ".js")));
  await updateProject(root);
  expect(existsSync(join(root, STUB))).toBe(false);
});

test.skipIf(process.platform === "win32")("a link is not replaced or written through", async () => {
  const root = await newProject();
  backdate(root, { [STUB]: OLD_STUB });
  renameSync(join(root, STUB), join(root, "elsewhere.ts"));
  symlinkSync(join(root, "elsewhere.ts"), join(root, STUB));
  await updateProject(root);
  expect(lstatSync(join(root, STUB)).isSymbolicLink()).toBe(true);
  expect(read(root, "elsewhere.ts")).toBe(OLD_STUB);
});

test("an edited package.json is left, with the command for the packages that it lacks", async () => {
  const root = await newProject();
  const latest = JSON.parse(read(root, "package.json"));
  const older = { ...latest, dependencies: { ...latest.dependencies, zod: "4.0.0" } };
  backdate(root, { "package.json": JSON.stringify(older) });
  write(root, "package.json", JSON.stringify({ ...older, name: "mine" }));
  const said = describeUpdate(await updateProject(root));
  expect(said).toContain(`pnpm add "zod@${latest.dependencies.zod}"`);
  expect(JSON.parse(read(root, "package.json")).name).toBe("mine");
});

test("without a record, the archive of releases decides, and only steps/ changes", async () => {
  const root = scratchDir();
  const edits = {
    "02-context/billing-tools.ts": "// TODO: from the archive\n",
    "03-triage/agents.ts": "mine",
  };
  writeSubmission(join(root, "steps"), edits, "stubs");
  await updateProject(root);
  expect(read(root, "steps/02-context/billing-tools.ts")).toContain("listInvoices");
  expect(read(root, "steps/03-triage/agents.ts")).toBe("mine");
  expect(Object.keys(snapshot(root)).filter((path) => !path.startsWith("steps/"))).toEqual([]);
});

test("a dry run says what it would do, and does none of it", async () => {
  const root = await newProject();
  backdate(root, { [STUB]: OLD_STUB });
  const before = snapshot(root);
  const options = { dryRun: true };
  expect(describeUpdate(await updateProject(root, options), options)).toContain(
    `Would update\n  ${STUB}`,
  );
  expect(snapshot(root)).toEqual(before);
});

test.each([
  ["a newer release's", { workbook: "10.0.0" }, /this one is older/],
  ["a newer format's", { version: 2 }, /newer workbook/],
  ["a damaged", { files: [] }, /is damaged/],
  ["an escaping", { files: { "../outside.ts": "0" } }, /is damaged/],
])("%s record is refused, and nothing changes", async (_name, fields, cause) => {
  const root = await newProject();
  backdate(root, { [STUB]: OLD_STUB });
  write(
    root,
    "workbook.json",
    JSON.stringify({ ...JSON.parse(read(root, "workbook.json")), ...fields }),
  );
  const before = snapshot(root);
  await expect(updateProject(root)).rejects.toThrow(cause);
  expect(snapshot(root)).toEqual(before);
});

test("a fork's lab is not removed by the stock release, until it has been moved away", async () => {
  const root = await newProject();
  const checks = "workbook/grader/checks/orders/index.ts";
  backdate(root, { [checks]: "checks", "steps/extras/orders/track.ts": "stub" });
  const before = snapshot(root);
  await expect(updateProject(root)).rejects.toThrow("steps/extras/orders, whose checks");
  expect(snapshot(root)).toEqual(before);

  renameSync(join(root, "steps/extras/orders"), join(root, "orders"));
  await updateProject(root);
  expect(existsSync(join(root, checks))).toBe(false);
});

test("a folder that is no project is a wrong call", async () => {
  const root = scratchDir();
  await expect(updateProject(root)).rejects.toThrow("not a project");
  expect(snapshot(root)).toEqual({});
});
