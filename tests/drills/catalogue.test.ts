import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import jsTokens from "js-tokens";
import { expect, onTestFinished, test } from "vitest";
import { CORE_STEPS, shortName, stepById } from "../../grader/course/course.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { readDrills } from "../../grader/teach/drills/catalogue.ts";
import { filesOfDesk, soundDesk, withBugs } from "../../grader/teach/drills/desk.ts";
import { withoutStandIns } from "../../grader/teach/submission/without-stand-ins.ts";
import { under, writeTree } from "../support/file-tree.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

const DRILLS = readDrills().map((drill) => {
  const sound = soundDesk([stepById(drill.stepId)]);
  return { ...drill, sound, broken: withBugs(sound, [drill]) };
});

const tokensOf = (desk, type: RegExp): string[] =>
  Object.values<string>(desk).flatMap((text) =>
    Array.from(jsTokens(text)).flatMap((token) => (type.test(token.type) ? token.value : [])),
  );

test("there are at least 40, and each step has five or more, with a medium one for exams", () => {
  expect(new Set(DRILLS.map(({ id }) => id)).size).toBe(DRILLS.length);
  for (const step of CORE_STEPS) {
    const levels = DRILLS.filter(({ stepId }) => stepId === step.id).map(({ level }) => level);
    expect(levels.length).toBeGreaterThanOrEqual(5);
    expect(levels).toContain(2);
  }
});

test.for(DRILLS)("no id, comment, name or complaint gives $id away", (drill) => {
  const { id, stepId, sound, broken, title, complaint, caughtBy } = drill;
  expect(id).toMatch(new RegExp(`^${shortName(stepById(stepId))}[a-z]$`));
  expect(broken).not.toEqual(sound);
  expect(tokensOf({ ...broken, "02-context/context.ts": "" }, /Comment/)).toEqual([]);

  const [before, after] = [sound, broken].map((desk) => new Set(tokensOf(desk, /IdentifierName/)));
  const added = [...after].filter((name) => !before.has(name));
  const removed = [...before].filter((name) => !after.has(name));
  expect(added.join()).not.toMatch(/bug|wrong|bad|broken|fix|todo|leak|stale|cache|unsafe|drill/i);
  // A name from the code has a capital or an underscore inside it. Ordinary words do not.
  const names = [...added, ...removed].filter((name) => /.[A-Z_]/.test(name));
  expect([...names, caughtBy].filter((name) => `${title} ${complaint}`.includes(name))).toEqual([]);
});

test("no desk is taken for a handout's stand-in", async () => {
  for (const step of CORE_STEPS) {
    const bugs = DRILLS.filter(({ id }) => id === `${shortName(step)}a`);
    const files = filesOfDesk(withBugs(soundDesk(CORE_STEPS), bugs));
    expect((await withoutStandIns({ files, remarks: [] })).remarks).toEqual([]);
  }
});

test("no type error, unused import or unused variable points at a bug", () => {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  for (const { id, broken } of DRILLS) writeTree(dir, under(id, broken));
  const config = {
    extends: join(PACKAGE_ROOT, "tsconfig.json"),
    compilerOptions: { noUnusedLocals: true, noUnusedParameters: true },
    include: ["."],
  };
  writeTree(dir, { "tsconfig.json": JSON.stringify(config) });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(dir, "node_modules"), "junction");
  const tsc = join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc], { cwd: dir, encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
