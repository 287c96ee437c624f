// Runs the Gradescope zip's scripts on two submissions, and holds them to the platform's default
// limits. It needs Linux, unzip and the npm registry, and root for the change of user.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { runOnHalfCpu, totalOf } from "./autograder/half-cpu.ts";

const LIMIT_MB = 768;
const LIMIT_SECONDS = 600;
const FULL_MARKS = 80;
const STEP_MARKS = 10;

const base = mkdtempSync(join(tmpdir(), "autograder-"));
const steps = join(base, "submission", "steps");
process.env.AUTOGRADER_DIR = base;
try {
  buildImage();
  cpSync(join(PACKAGE_ROOT, "solutions"), steps, { recursive: true });
  await check("The solutions", FULL_MARKS);
  // The dearest kind to mark: every later step is graded again, on the reference.
  appendFileSync(join(steps, "01-one-agent", "status-tool.ts"), "const typo = ;");
  await check("With a typo in step 1", FULL_MARKS - STEP_MARKS);
} finally {
  rmSync(base, { recursive: true, force: true });
}

async function check(name: string, expected: number): Promise<void> {
  const { seconds, peak } = await runOnHalfCpu(join(base, "run_autograder"));
  const { score } = JSON.parse(readFileSync(join(base, "results", "results.json"), "utf8"));

  console.log(`\n${name}\nScore: ${score}\nTime on half a CPU: ${seconds.toFixed(0)} s`);
  console.log(`Peak memory: ${totalOf(peak).toFixed(0)} MB`);
  for (const { name, megabytes } of peak)
    console.log(`${megabytes.toFixed(0).padStart(6)} ${name}`);
  assert.equal(score, expected, `The score should be ${expected}.`);
  assert(totalOf(peak) > 0 && totalOf(peak) <= LIMIT_MB, `The limit is ${LIMIT_MB} MB.`);
  assert(seconds <= LIMIT_SECONDS, `The limit is ${LIMIT_SECONDS} s.`);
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
