import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { projectFiles } from "../../grader/project/handout/project-files.ts";

test("a project, and the workbook that updates it, have the dev container and the tutor's files", async () => {
  const files = await projectFiles({ isHandout: false });
  for (const path of [".devcontainer/devcontainer.json", "AGENTS.md", "CLAUDE.md", "GEMINI.md"]) {
    const own = readFileSync(join(PACKAGE_ROOT, path));
    expect([files.get(path), files.get(`workbook/${path}`)]).toEqual([own, own]);
  }
});
