// A small course in real git repositories: a release, a learner's clone, and the next release.
import { execSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { read, scratchDir, write } from "./project.ts";

const COMMAND = /^git fetch .*update-clone.js.*$/m.exec(read(PACKAGE_ROOT, "docs/platforms.md"))[0];
const IDENTITY = "-c user.name=Ada -c user.email=ada@example.com";
const MIDDLE = "\n1\n2\n3\n4\n5\n";
const FILES = ["committed", "staged", "unstaged", "untouched", "renamed"].map(
  (name) => `steps/01/${name}.ts`,
);

function run(cwd: string, command: string): string {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: join(cwd, "none"), GIT_CONFIG_NOSYSTEM: "1" };
  return execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function release(origin: string, version: string, texts: Record<string, string>): void {
  const all = {
    ...Object.fromEntries(FILES.map((path) => [path, `// TODO ${version}\n`])),
    "package.json": JSON.stringify({ version }),
    "README.md": `${version}${MIDDLE}end\n`,
    ".gitignore": ".workbook\n",
    "grader/course/stubs.json": '{ "files": {} }',
    "bin/update-clone.js": read(PACKAGE_ROOT, "bin/update-clone.js"),
    ...texts,
  };
  run(origin, "git rm -rq --ignore-unmatch .");
  for (const [path, text] of Object.entries(all)) write(origin, path, text);
  run(origin, `git add -A && git ${IDENTITY} commit -qm ${version}`);
}

function cloneOfOldRelease(): { origin: string; clone: string } {
  const home = scratchDir();
  const [origin, clone] = [join(home, "origin"), join(home, "my clone")];
  run(home, "git init -qb main origin");
  release(origin, "1.0.0", { "steps/01/given.ts": "given", "steps/02/given.ts": "given" });
  run(home, 'git clone -q origin "my clone"');
  release(origin, "2.0.0", { "steps/01/new.ts": "new", "notes.md": "the release's" });
  return { origin, clone };
}

test("every kind of edit survives two updates, and stays committed, staged or neither", () => {
  const { origin, clone } = cloneOfOldRelease();
  const [committed, staged, unstaged, untouched, renamed] = FILES;
  write(clone, committed, "mine, committed");
  write(clone, "README.md", `1.0.0${MIDDLE}my end\n`);
  run(clone, `git checkout -qb answers && git ${IDENTITY} commit -qam work`);
  write(clone, staged, "mine, staged");
  run(clone, `git add ${staged}`);
  write(clone, staged, "mine, edited since");
  write(clone, unstaged, "mine, unstaged");
  renameSync(join(clone, renamed), join(clone, "steps/01/renamed.js"));
  write(clone, "steps/01/new.ts", "mine, untracked");
  write(clone, "notes.md", "my notes");

  const said = run(join(clone, "steps"), COMMAND);
  expect(said).toContain(`changes them\n  ${committed}\n  ${staged}\n  ${unstaged}`);
  expect(read(clone, `${/Your versions are in (.*)/.exec(said)[1]}/notes.md`)).toBe("my notes");
  expect(run(clone, COMMAND)).toContain("2.0.0 already");
  release(origin, "3.0.0", { "steps/01/new.ts": "new" });
  run(clone, COMMAND);

  expect([committed, staged, unstaged, untouched].map((path) => read(clone, path))).toEqual([
    "mine, committed",
    "mine, edited since",
    "mine, unstaged",
    "// TODO 3.0.0\n",
  ]);
  expect(run(clone, `git show :${staged}`)).toBe("mine, staged");
  expect(read(clone, "README.md")).toBe(`3.0.0${MIDDLE}my end\n`);
  expect(read(clone, "steps/01/new.ts")).toBe("mine, untracked");
  // A dropped file stays where the learner's code may import it.
  expect(["01", "02"].map((step) => existsSync(join(clone, `steps/${step}/given.ts`)))).toEqual([
    true,
    false,
  ]);
  expect(run(clone, "git status --porcelain").split("\n")).toEqual([
    " M steps/01/new.ts",
    " D steps/01/renamed.ts",
    `MM ${staged}`,
    ` M ${unstaged}`,
    "?? steps/01/renamed.js",
    "",
  ]);
});

test("after a `git pull` that conflicted, it says how to get out, and then works", () => {
  const { clone } = cloneOfOldRelease();
  write(clone, FILES[0], "mine");
  run(clone, `git ${IDENTITY} commit -qam work`);
  expect(() => run(clone, `git ${IDENTITY} pull --no-rebase`)).toThrow();
  expect(() => run(clone, COMMAND)).toThrow("git merge --abort");
  run(clone, `git merge --abort && ${COMMAND}`);
  expect([read(clone, FILES[0]), run(clone, "git status --porcelain")]).toEqual(["mine", ""]);
});
