import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BUILT_IN_COURSE, folderOf } from "../grader/course/course.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";

const from = (path) => `import(${JSON.stringify(join(PACKAGE_ROOT, path))})`;

/** A statement that type-checks only if the files in `folder` have the types of the contract. */
function proofOf(step, folder) {
  const contract = from(`grader/course/${step.core ? "steps" : "labs"}/${step.id}.ts`);
  const files = Object.keys(step.files).map(
    (file) => `"${file}": await ${from(`${folder}/${file}`)}`,
  );
  return `({ ${files.join(", ")} }) satisfies ContractIn<typeof ${contract}>;`;
}

test("each solution has the types of its contract", { timeout: 120_000 }, () => {
  const cache = join(PACKAGE_ROOT, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const dir = mkdtempSync(join(cache, "contracts-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const { steps } = BUILT_IN_COURSE;
  const lines = [
    "export type ContractIn<Module> = { [Name in keyof Module]: Module[Name] extends { id: string; files: object; contract?: infer Files } ? Files : never }[keyof Module];",
    ...steps.map((step) => proofOf(step, `solutions/${folderOf(step)}`)),
    "// @ts-expect-error The proof can fail: this is another lab's desk.",
    proofOf({ id: "injection", files: { "desk.ts": [] } }, "solutions/extras/memory"),
  ];
  writeFileSync(join(dir, "proofs.ts"), lines.join("\n"));
  const config = { extends: join(PACKAGE_ROOT, "tsconfig.json"), include: ["proofs.ts"] };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(config));

  const tsc = join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", dir], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
