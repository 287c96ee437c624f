import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { fingerprint, readFiles, writeFile } from "../../grader/files.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { createProject } from "../../grader/project/handout/create-project.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

/** A folder that is removed when the test ends. */
export function scratchDir(): string {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  return dir;
}

export async function newProject({ isHandout = false } = {}): Promise<string> {
  const root = scratchDir();
  await createProject(root, { isHandout });
  return root;
}

/** Serves in place of an install, which would need the registry. */
export function lendPackages(root: string): void {
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(root, "node_modules"), "junction");
}

export function read(root: string, path: string): string {
  return readFileSync(join(root, path), "utf8");
}

export function write(root: string, path: string, text: string): void {
  writeFile(root, path, Buffer.from(text));
}

export function snapshot(root: string): Record<string, string> {
  return Object.fromEntries(
    [...readFiles(root)].map(([path, bytes]) => [path, fingerprint(bytes)]),
  );
}

/** Makes it look as if an earlier release had handed out these texts. */
export function backdate(root: string, texts: Record<string, string>, workbook = "0.9.0"): void {
  const record = { ...JSON.parse(read(root, "workbook.json")), workbook };
  for (const [path, text] of Object.entries(texts)) {
    write(root, path, text);
    record.files[path] = fingerprint(Buffer.from(text));
  }
  writeFileSync(join(root, "workbook.json"), JSON.stringify(record));
}
