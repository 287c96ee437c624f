// Records steps/ in grader/course/stubs.json, which reset, update and "not started" rely on.
// With --check it only says whether the record is up to date.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { StubArchive } from "../grader/course/stubs.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";

const STEPS = join(PACKAGE_ROOT, "steps");
const ARCHIVE = join(PACKAGE_ROOT, "grader", "course", "stubs.json");

const recorded = readFileSync(ARCHIVE, "utf8");
const earlier = (JSON.parse(recorded) as StubArchive).files;
const archive: StubArchive = { version: 1, files: {} };

for (const name of readdirSync(STEPS, { recursive: true, encoding: "utf8" }).sort()) {
  if (!statSync(join(STEPS, name)).isFile()) continue;
  const path = name.replaceAll(sep, "/");
  const text = readFileSync(join(STEPS, name), "utf8");
  archive.files[path] = [...new Set([text, ...(earlier[path] ?? [])])];
}

const updated = `${JSON.stringify(archive, null, 2)}\n`;
if (!process.argv.includes("--check")) {
  writeFileSync(ARCHIVE, updated);
} else if (updated !== recorded) {
  console.error("steps/ differs from the recorded stubs. If the change is meant, run: pnpm stubs");
  process.exitCode = 1;
}
