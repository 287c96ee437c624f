import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import yauzl from "yauzl";
import { writeFile } from "../../grader/files.ts";
import { runCli } from "../support/cli.ts";
import { writeSubmission } from "../support/submission.ts";
import { leaksIn, lendPackages, read, scratchDir, snapshot, write } from "./project.ts";

const COURSE = "version: 1\nsteps:\n  2: { points: 7 }\n  3: { points: 5 }\n";

async function exportZip(...flags) {
  const cwd = scratchDir();
  write(cwd, "my course.yml", COURSE);
  const { stdout } = await runCli(["export", "gradescope", "--out", "out/a.zip", ...flags], {
    cwd,
  });
  const zip = await yauzl.openPromise(join(cwd, "out/a.zip"));
  const files = new Map();
  const modes = new Map();
  for await (const entry of zip.eachEntry()) {
    files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
    modes.set(entry.fileName, (entry.externalFileAttributes >>> 16) & 0o777);
  }
  return { stdout, files, modes };
}

describe("the zip", () => {
  test("has both scripts at its root, exact versions, and no solutions", async () => {
    const { files, modes } = await exportZip();
    for (const script of ["setup.sh", "run_autograder"]) {
      expect(String(files.get(script))).toMatch(/^#!\/usr\/bin\/env bash\n/);
      expect(modes.get(script)).toBe(0o755);
    }
    const { dependencies } = JSON.parse(String(files.get("package.json")));
    expect(dependencies).toHaveProperty("@openai/agents");
    expect(Object.values(dependencies).filter((pin) => !/^\d+\.\d+\.\d+$/.test(pin))).toEqual([]);
    expect(leaksIn(files)).toEqual([]);
    expect(files.has("seed") || files.has("course.yaml")).toBe(false);
  });

  test("carries the course file and the seed", async () => {
    const { files, stdout } = await exportZip("--course", "my course.yml", "--seed", "0");
    expect([String(files.get("course.yaml")), String(files.get("seed"))]).toEqual([COURSE, "0\n"]);
    expect(stdout).toContain("12 autograder points");
  });

  test.each([
    [["gradescope", "--course", "bad.yaml"], /course file/],
    [["gradescope", "--out", "bad.yaml"], /\.zip file/],
    [["canvas"], /gradescope/],
  ])("is not written for %j", async (args, cause) => {
    const cwd = scratchDir();
    write(cwd, "bad.yaml", "version: 1\nsteps:\n  99: {}\n");
    const before = snapshot(cwd);
    const { code, stderr } = await runCli(["export", ...args], { cwd });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(cause) });
    expect(snapshot(cwd)).toEqual(before);
  });
});

// setup.sh needs the registry, so `pnpm check:autograder` is what runs it.
test.skipIf(process.platform !== "linux")("run_autograder always leaves results", async () => {
  const base = scratchDir();
  const source = join(base, "source");
  for (const [path, content] of (await exportZip("--course", "my course.yml")).files) {
    writeFile(source, path, content);
  }
  const run = async () => {
    const env = { ...process.env, AUTOGRADER_DIR: base };
    await promisify(execFile)("bash", [join(source, "run_autograder")], { env });
    return JSON.parse(read(base, "results/results.json"));
  };
  mkdirSync(join(base, "submission"));
  expect(await run()).toMatchObject({ score: 0, output: expect.stringContaining("no mark") });

  lendPackages(source);
  mkdirSync(join(source, "runtime", "bin"), { recursive: true });
  symlinkSync(process.execPath, join(source, "runtime", "bin", "node"));
  expect(await run()).toMatchObject({
    score: 0,
    output: expect.stringContaining("Nothing could be graded"),
  });

  writeSubmission(join(base, "submission", "my desk", "steps"), { "03-triage": null });
  expect(await run()).toMatchObject({ score: 7 });
});
