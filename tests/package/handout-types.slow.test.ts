import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { projectFiles } from "../../grader/project/handout/project-files.ts";
import { defaultSteps } from "../../grader/teach/marks/scheme.ts";
import { scratchDir, write } from "./project.ts";

test.for([["5-8", "go-live", "testing", "mcp"], ["extras"]])(
  "a handout of %s, which lacks earlier steps, type-checks with the kit",
  async (names) => {
    const root = scratchDir();
    const course = { steps: defaultSteps(selectSteps(names)) };
    for (const [path, bytes] of await projectFiles({ isHandout: true, course }))
      write(root, path, bytes);
    write(root, "steps/kit.ts", 'export * from "agents-workbook/kit";');
    symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"), "junction");
    const tsc = join(PACKAGE_ROOT, "node_modules/typescript/bin/tsc");
    const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", root], { encoding: "utf8" });
    expect([stdout, status]).toEqual(["", 0]);
  },
);
