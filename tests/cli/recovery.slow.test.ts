import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { runCli, startCli } from "../support/cli.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";

const home = makeTempDir();
afterAll(() => removeDir(home));

function project(name, edits, base) {
  const dir = join(home, name);
  writeSubmission(join(dir, "steps"), edits, base);
  return dir;
}

const fresh = project("fresh", {}, "stubs");

test("a damaged cache is rebuilt", async () => {
  const cache = join(home, "cache");
  const grade = () =>
    runCli(["grade", "2", "--module", "solutions"], {
      cwd: fresh,
      env: { WORKBOOK_CACHE_DIR: cache },
    });
  const first = await grade();
  const bundle = join(cache, readdirSync(cache)[0], "child.cjs");
  writeFileSync(
    bundle,
    readFileSync(bundle, "utf8").replaceAll("pending_review", "pending_reviex"),
  );
  expect(first.code).toBe(0);
  expect(await grade()).toEqual(first);
  expect(readFileSync(bundle, "utf8")).not.toContain("pending_reviex");
});

describe.skipIf(process.platform === "win32")("nothing is left behind", () => {
  const isAlive = (pid) =>
    existsSync(`/proc/${pid}`)
      ? !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"))
      : process.platform !== "linux" && canSignal(pid);
  const canSignal = (pid) => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };

  test.each([
    ["SIGINT", 130],
    ["SIGKILL", null],
  ])("after %s during an endless loop", async (signal, exitCode) => {
    const pids = join(home, `${signal}.json`);
    const tmp = join(home, `${signal}-tmp`);
    mkdirSync(tmp);
    const loop = `
      import { spawn } from "node:child_process"; import { writeFileSync } from "node:fs";
      const helper = spawn(process.execPath, ["-e", "setTimeout(() => {}, 60_000)"]);
      writeFileSync(${JSON.stringify(pids)}, JSON.stringify([process.pid, helper.pid]));
      for (;;) {}`;
    const cwd = project(signal, { "02-context/billing-tools.ts": loop });
    const { child, result } = startCli(["grade", "2"], { cwd, env: { TMPDIR: tmp } });
    const started = await vi.waitFor(() => JSON.parse(readFileSync(pids, "utf8")), 60_000);
    child.kill(signal);

    expect((await result).code).toBe(exitCode);
    await vi.waitFor(
      () => expect([started.filter(isAlive), readdirSync(tmp)]).toEqual([[], []]),
      10_000,
    );
  });
});
