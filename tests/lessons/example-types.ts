import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderOf, type Step } from "../../grader/course/course.ts";
import type { Example } from "../../grader/course/lesson/examples.ts";
import { linesOf } from "../../grader/course/lesson/syntax.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";

/** The type errors of all these examples, from one run of the compiler, at their lines in the lessons. */
export function typeErrorsIn(lessons: Map<Step, Example[]>): string[] {
  const cache = join(PACKAGE_ROOT, "node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const dir = mkdtempSync(join(cache, "examples-"));
  try {
    // An example may import an earlier step.
    cpSync(join(PACKAGE_ROOT, "solutions"), dir, { recursive: true });
    const files = [...lessons].flatMap(([step, examples]) =>
      examples.map(({ number, program }) => {
        const path = `${folderOf(step)}/example-${number}.ts`;
        const padding = "\n".repeat(linesOf(program)[0] + 1);
        writeFileSync(join(dir, path), `${padding}${program.content}export {};\n`);
        return path;
      }),
    );
    if (files.length === 0) return [];
    const config = { extends: join(PACKAGE_ROOT, "tsconfig.json"), include: [], files };
    writeFileSync(join(dir, "tsconfig.json"), JSON.stringify(config));
    const compiler = join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc");
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [compiler, "--pretty", "false"],
      {
        cwd: dir,
        encoding: "utf8",
      },
    );
    if (status === 0) return [];
    return `${stdout}${stderr}`
      .replace(/^(.*)\/example-\d+\.ts\((\d+),\d+\)/gm, "steps/$1/README.md:$2")
      .trimEnd()
      .split(/\n(?=\S)/);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
