import { existsSync, lstatSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { StepFolder } from "../../grader/workspace/step-folder.ts";
import { readTree, writeTree } from "../support/file-tree.ts";
import { applyEdits, makeTempDir, removeDir } from "../support/submission.ts";
import { flat, makeProject } from "./project.ts";

const FILE = "04-guardrail/guardrail.ts";

test("reset takes a comment for work, removes added files, and --undo brings all back", async () => {
  const project = makeProject();
  const pristine = readTree(project.steps);
  project.edit({ [FILE]: `// mine\n${project.read(FILE)}`, "04-guardrail/lib/.notes": "é" });
  const work = readTree(project.steps);

  const { stdout, code } = await project.lab("reset 4");
  expect(code).toBe(0);
  expect(stdout).toContain("removed   steps/04-guardrail/lib/.notes");
  expect(stdout).toContain(".workbook/backups/04-guardrail/001/files");
  expect(readTree(project.steps)).toEqual(pristine);

  expect((await project.lab("reset 4")).stdout).toContain("Nothing to reset");
  await project.lab("reset 4 --undo");
  expect(readTree(project.steps)).toEqual(work);
});

test("a deleted step comes back, whatever LAB_MODULE says", async () => {
  const project = makeProject();
  const pristine = readTree(project.steps);
  project.edit({ "04-guardrail": null });
  await project.lab("reset guardrail", { env: { LAB_MODULE: "solutions" } });
  expect(readTree(project.steps)).toEqual(pristine);
});

test.each([
  ["reset 4 --undo", "has no backup"],
  ["reset", "missing required argument"],
  ["reset 1-3", "Name one step"],
])("%s is a wrong call", async (line, message) => {
  const { code, stderr } = await makeProject().lab(line);
  expect([code, flat(stderr)]).toEqual([2, expect.stringContaining(message)]);
});

test("nothing is reset when the backup cannot be made", async () => {
  const project = makeProject({ [FILE]: "mine" });
  writeFileSync(join(project.dir, ".workbook"), "a file in the folder's place");
  const { code, stderr } = await project.lab("reset 4");
  expect([code, stderr]).toEqual([2, expect.stringContaining("nothing was changed")]);
  expect(project.read(FILE)).toBe("mine");
});

test("a damaged label does not hide a backup, and one of a newer version is refused", async () => {
  const project = makeProject({ [FILE]: "mine" });
  await project.lab("reset 4");
  const label = project.stateFile("backups/04-guardrail/001/backup.json");
  writeFileSync(label, '{"version": 2}');
  expect((await project.lab("reset 4 --undo")).code).toBe(2);
  writeFileSync(label, "{");
  await project.lab("reset 4 --undo");
  expect(project.read(FILE)).toBe("mine");
});

test.skipIf(process.platform === "win32")("links are backed up, and not written through", () => {
  const { dir, steps, read } = makeProject({ "04-guardrail/guardrail.ts": null });
  renameSync(join(steps, "04-guardrail"), join(dir, "elsewhere"));
  symlinkSync(join(dir, "elsewhere"), join(steps, "04-guardrail"));
  writeTree(dir, { "kept.ts": "mine", [`steps/${FILE}`]: { link: join(dir, "kept.ts") } });
  const folder = new StepFolder(stepById("04-guardrail"), steps, join(dir, ".workbook"));
  folder.reset();
  expect(read(FILE)).toContain("TODO");
  folder.undo();
  expect([read(FILE), lstatSync(join(steps, FILE)).isSymbolicLink()]).toEqual(["mine", true]);
});

const PATHS = ["guardrail.ts", "README.md", "helper.ts", "lib/deep/helper.ts", ".hidden"];
const move = fc.oneof(
  fc.constantFrom("reset", "undo", "delete the folder"),
  fc.constantFrom("reset", "undo"),
  fc.record({ path: fc.constantFrom(...PATHS), text: fc.constantFrom("a", "a\r\n", "", null) }),
);

test("no sequence of edits, resets and undos loses a version: --undo reaches each again", () => {
  const play = (moves: (string | { path: string; text: string | null })[], dir: string) => {
    const folder = new StepFolder(stepById("04-guardrail"), dir, join(dir, ".workbook"));
    const snapshot = () => (existsSync(folder.dir) ? readTree(folder.dir) : {});
    const keyOf = (tree: object) => JSON.stringify(Object.entries(tree).sort());
    const replaced = new Set<string>();
    folder.reset();

    for (const next of [...moves, "reset"]) {
      const before = snapshot();
      if (typeof next === "object") {
        if (next.text !== null || next.path in before)
          applyEdits(folder.dir, { [next.path]: next.text });
      } else if (next === "delete the folder") {
        removeDir(folder.dir);
      } else {
        const isWork = Object.entries(before).some(
          ([path, text]) => folder.stubs.get(path) !== text,
        );
        const hasNothingToUndo = next === "undo" && replaced.size === 0;
        if (isWork && !hasNothingToUndo) replaced.add(keyOf(before));
        if (next === "undo") folder.undo();
        else folder.reset();
        if (next === "reset") expect(snapshot()).toEqual(Object.fromEntries(folder.stubs));
      }
    }

    const reached = [...replaced].map(() => folder.undo() && keyOf(snapshot()));
    expect(new Set(reached)).toEqual(replaced);
  };

  const root = makeTempDir();
  let runs = 0;
  try {
    const property = fc.property(fc.array(move, { minLength: 4, maxLength: 20 }), (moves) => {
      const dir = join(root, String(runs++));
      mkdirSync(dir);
      play(moves, dir);
    });
    fc.assert(property, { seed: 5, numRuns: 100 });
  } finally {
    removeDir(root);
  }
});
