// Runs the Gradescope zip's scripts on the solutions, and holds them to the platform's default
// limits. It needs Linux, unzip and the npm registry, and root for the change of user.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { runOnHalfCpu, totalOf } from "./autograder/half-cpu.ts";

const LIMIT_MB = 768;
const LIMIT_SECONDS = 600;
const FULL_MARKS = 80;

const base = mkdtempSync(join(tmpdir(), "autograder-"));
process.env.AUTOGRADER_DIR = base;
try {
  buildImage();
  cpSync(join(PACKAGE_ROOT, "solutions"), join(base, "submission", "steps"), { recursive: true });
  const { seconds, peak } = await runOnHalfCpu(join(base, "run_autograder"));
  const { score } = JSON.parse(readFileSync(join(base, "results", "results.json"), "utf8"));

  console.log(`\nScore: ${score}\nTime on half a CPU: ${seconds.toFixed(0)} s`);
  console.log(`Peak memory: ${totalOf(peak).toFixed(0)} MB`);
  for (const { name, megabytes } of peak)
    console.log(`${megabytes.toFixed(0).padStart(6)} ${name}`);
  assert.equal(score, FULL_MARKS, "The solutions did not get full marks.");
  assert(totalOf(peak) > 0 && totalOf(peak) <= LIMIT_MB, `The limit is ${LIMIT_MB} MB.`);
  assert(seconds <= LIMIT_SECONDS, `The limit is ${LIMIT_SECONDS} s.`);
} finally {
  rmSync(base, { recursive: true, force: true });
}

function buildImage(): void {
  const run = (program: string, ...args: string[]): unknown =>
    execFileSync(program, args, { stdio: "inherit" });
  const zip = join(base, "autograder.zip");
  chmodSync(base, 0o755);
  run(
    process.execPath,
    join(PACKAGE_ROOT, "bin", "agents-workbook.js"),
    "export",
    "gradescope",
    "--out",
    zip,
  );
  run("unzip", "-q", zip, "-d", join(base, "source"));
  run("bash", join(base, "source", "setup.sh"));
  cpSync(join(base, "source", "run_autograder"), join(base, "run_autograder"));
}
