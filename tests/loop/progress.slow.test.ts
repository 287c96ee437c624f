import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { withGrader } from "../../grader/runner/grader.ts";
import { FilesUsed, stillHolds } from "../../grader/services/progress/basis.ts";
import { flat, makeProject, solved } from "./project.ts";

const BILLING = "02-context/billing-tools.ts";
const AGENTS = "03-triage/agents.ts";
const BROKEN = { [BILLING]: "export const = ;" };

test("a verdict rests on the files that were loaded or read, and on no others", async () => {
  const own = `import "../00-shared/log"; import fs from "node:fs";
    fs.readFileSync(new URL("prompt.tmp", import.meta.url));
    const log = new URL("run.log", import.meta.url);
    fs.appendFileSync(log, "."); fs.readFileSync(log);\n`;
  const answer = own + solved("03-triage")[AGENTS];
  const project = makeProject({
    ...solved("03-triage"),
    [AGENTS]: answer,
    "00-shared/log.js": "",
    "03-triage/prompt.tmp": "",
  });
  const used = new FilesUsed();
  await withGrader({}, (grader) =>
    grader.grade({
      steps: [stepById("03-triage")],
      module: project.module,
      onFile: (_, path, digest) => used.note(path, digest),
    }),
  );
  const basis = used.basis("key");
  expect([
    stillHolds(basis, project.steps, "key"),
    stillHolds(basis, project.steps, "other"),
  ]).toEqual([true, false]);

  const makesStale = (path) => {
    const before = existsSync(join(project.steps, path)) ? project.read(path) : null;
    project.edit({ [path]: "changed" });
    const isStale = !stillHolds(basis, project.steps, "key");
    project.edit({ [path]: before });
    return isStale;
  };
  // An edit to a stub ends a stand-in, and a new file can hide the one that was loaded.
  const restsOn = [
    AGENTS,
    "03-triage/prompt.tmp",
    "00-shared/log.js",
    "00-shared/log.ts",
    "01-one-agent/hello-agent.ts",
  ];
  const others = [
    "03-triage/run.log",
    "03-triage/unused.ts",
    "03-triage/README.md",
    "04-guardrail/guardrail.ts",
  ];
  expect([...restsOn, ...others].filter(makesStale)).toEqual(restsOn);
});

test("status follows grade, and goes stale with an edit", async () => {
  const project = makeProject(solved("02-context"));
  const row = async () => /^.*Context and.*$/m.exec((await project.lab("status")).stdout)?.[0];
  expect(await row()).toContain("not graded yet");
  await project.lab("grade 2 --strict");
  expect(await row()).toMatch(/✓ .* (\d+) of \1 passed/);

  const bare = await project.lab("");
  expect(bare.stdout).toContain("1 of 8 steps passed");
  expect(bare.stdout).toContain("--help");
  expect(bare.stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);

  project.edit(BROKEN);
  expect(await row()).toContain("stale");
});

test.each(["--check tool-description", "--isolated", "--seed 2", "--module solutions"])(
  "grade %s records nothing",
  async (flags) => {
    const project = makeProject();
    expect(
      (await project.lab(`grade ${flags.includes("solutions") ? 2 : 1} ${flags}`)).code,
    ).toBeLessThan(2);
    expect(existsSync(project.stateFile("progress.json"))).toBe(false);
  },
);

test("progress that cannot be written changes neither the verdict nor the JSON", async () => {
  const project = makeProject(solved("02-context"));
  writeFileSync(join(project.dir, ".workbook"), "a file in the folder's place");
  const { code, stdout, stderr } = await project.lab("grade 2 --json");
  expect([code, JSON.parse(stdout).passed]).toEqual([0, true]);
  expect(stderr).toContain("progress was not saved");
  expect(flat((await project.lab("hint 1")).stdout)).toContain("Hint 1 of");
});

test.each(["{", "[]", '{"version":1,"steps":{"01-one-agent":{"basis":1}}}'])(
  "the damaged progress %s is set aside",
  async (text) => {
    const project = makeProject();
    mkdirSync(project.stateFile(""));
    writeFileSync(project.stateFile("progress.json"), text);
    expect((await project.lab("status")).code).toBe(0);
    expect(readFileSync(project.stateFile("progress.json.damaged"), "utf8")).toBe(text);
  },
);

test("progress of a newer version is refused and left alone, and grade still works", async () => {
  const project = makeProject();
  mkdirSync(project.stateFile(""));
  writeFileSync(project.stateFile("progress.json"), '{"version":2}');
  const { code, stderr } = await project.lab("status");
  expect([code, flat(stderr)]).toEqual([2, expect.stringContaining("version 2")]);
  expect((await project.lab("grade 1")).code).toBe(1);
  expect(readFileSync(project.stateFile("progress.json"), "utf8")).toBe('{"version":2}');
});

test("hints go on from where they were, for each check", async () => {
  const project = makeProject();
  const hint = async (flags = "") => (await project.lab(`hint ${flags}`)).stdout;
  expect(await hint()).toMatch(/Step 1.*Not started.*Hint 1 of/s);
  expect(await hint("1")).toMatch(/^(?!.*Hint 1 of).*Hint 2 of/s);

  project.edit({ "01-one-agent/status-tool.ts": [['description: ""', 'description: "Health."']] });
  expect(await hint("1.2")).toMatch(/three services.*Hint 1 of/s);
  expect(await hint("1 --check tool-description")).toMatch(/Hint 1 of.*next hint/s);
  expect(await hint("1")).toMatch(/Hint 1 of.*Hint 2 of.*no more hints/s);

  const unknown = await project.lab("hint 1 --check nope");
  expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining("tool-description")]);
});

test("a file that does not load is the hint, and LAB_MODULE is obeyed", async () => {
  const project = makeProject(BROKEN);
  const { stdout } = await project.lab("hint 2");
  expect(flat(stdout)).toMatch(/syntax error.*billing-tools.ts:1/);
  expect(stdout).not.toContain("Hint 1");
  const other = await project.lab("hint 2", { env: { LAB_MODULE: "solutions" } });
  expect(other.stdout).toContain("Every check passes");
});

test("diff asks before it gives answers away, and not once the step passes", async () => {
  const project = makeProject();
  const refusal = await project.lab("diff 2");
  expect([refusal.code, refusal.stdout]).toEqual([2, ""]);
  expect(refusal.stderr).toContain("--yes");
  expect((await project.lab("diff 2 --yes")).stdout).toMatch(/^\+.*idempotencyKey/m);

  project.edit(solved("02-context"));
  project.edit({ [BILLING]: `// mine\n${project.read(BILLING)}`.replaceAll("\n", "\r\n") });
  const { stdout } = await project.lab("diff 2");
  expect(stdout.match(/^[-+](?![-+]{2} ).*/gm)).toEqual(["-// mine"]);
});

test("diff says that a handout has no solutions", async () => {
  const project = makeProject();
  mkdirSync(join(project.dir, "workbook", "stand-ins"), { recursive: true });
  const { code, stderr } = await project.lab("diff 1 --yes");
  expect([code, stderr]).toEqual([2, expect.stringContaining("handout")]);
});

test("doctor starts PGlite, and gives each problem its cure", async () => {
  const project = makeProject({ "03-triage": null });
  const { code, stdout } = await project.lab("doctor --database-url mysql://nowhere");
  expect(code).toBe(1);
  expect(stdout).toMatch(/✓ PGlite +Postgres \d/);
  expect(stdout).toMatch(/✗ Steps .*pnpm lab reset 3/);
  expect(stdout).toMatch(/✗ Postgres .*needs a URL/);
  expect(stdout).toContain("2 problems found");
});
