import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, test, vi } from "vitest";
import { startCli } from "../support/cli.ts";
import { useGrader } from "../support/grading.ts";
import { makeTempDir, removeDir, writeSubmission } from "../support/submission.ts";
import { atImport, inListInvoices } from "./edits.ts";

const { grade, gradeAll } = await useGrader();

const inGetItems = (code) => {
  const path = "06-sessions/postgres-session.ts";
  const source = readFileSync(new URL(`../../solutions/${path}`, import.meta.url), "utf8");
  return { [path]: source.replace(/async getItems\(.*\{/, (line) => line + code) };
};

/** Starts `grade` on edits that write a process id to MARK, and waits for that. */
async function startGrading(args, editsFor, onTestFinished) {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  const mark = join(dir, "mark");
  const write = `(await import("node:fs")).writeFileSync(${JSON.stringify(mark)}, String(process.pid));`;
  writeSubmission(join(dir, "steps"), editsFor(write));
  const run = startCli(["grade", ...args, "--json"], { cwd: dir });
  const pid = await vi.waitUntil(
    () => existsSync(mark) && Number(readFileSync(mark, "utf8")),
    120_000,
  );
  return { ...run, pid };
}

describe.concurrent("limits", () => {
  test("an endless loop at import is waited for once, and located", async ({ expect }) => {
    const report = await gradeAll("1-2", atImport("for (;;) {}"), { checkLimitMs: 5_000 });
    const [first, ...rest] = report.steps[1].checks;
    expect(report.steps[0].status).toBe("passed");
    expect(first).toMatchObject({ status: "timeout", at: { line: 3 } });
    expect(first.message).toMatch(/did not load.*endless loop/);
    expect(rest.map(({ status, message }) => [status, message])).toEqual(
      rest.map(() => ["timeout", first.message]),
    );
  });

  test("checks that keep hanging on one file are skipped", async ({ expect }) => {
    const { checks } = await grade("2", inListInvoices("await new Promise(() => {});"));
    expect(checks.slice(0, 3).map(({ status }) => status)).toEqual([
      "timeout",
      "timeout",
      "skipped",
    ]);
  });

  test("a client that is never released is named as the cause", async ({ expect }) => {
    const migrate = /export async function migrate\(.*\{/;
    const { readFileSync } = await import("node:fs");
    const path = "06-sessions/postgres-session.ts";
    const source = readFileSync(new URL(`../../solutions/${path}`, import.meta.url), "utf8");
    const edits = { [path]: source.replace(migrate, "$& await pool.connect();") };
    const { checks } = await grade("6", edits, { bail: true });
    expect(checks.at(-1).message).toMatch(/no free connection/);
  });

  test("an endless query ends at Postgres's memory limit", async ({ expect }) => {
    const endless = `await this.pool.query("WITH RECURSIVE t(s) AS (SELECT repeat('x', 1000000) UNION ALL SELECT s || '' FROM t) SELECT s FROM t");`;
    const { checks } = await grade("6", inGetItems(endless), { bail: true });
    expect(checks.at(-1)).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/640 MB.*RECURSIVE/s),
    });
  });
});

describe.concurrent.skipIf(process.platform !== "linux")("signals", () => {
  test("a suspension longer than every limit fails no right code", async ({
    expect,
    onTestFinished,
  }) => {
    // The tool has a limit of its own, which runs out while the process is stopped.
    const edits = (write) =>
      inListInvoices(`${write}
        await new Promise((done, fail) => {
          setTimeout(() => setTimeout(done, 100), 200);
          setTimeout(fail, 3000, new Error("too slow"));
        });`);
    const args = ["2", "--check", "lists-invoices"];
    const { child, pid, result } = await startGrading(args, edits, onTestFinished);
    for (const one of [pid, child.pid]) process.kill(one, "SIGSTOP");
    await sleep(17_000);
    for (const one of [pid, child.pid]) process.kill(one, "SIGCONT");
    const { code, stdout } = await result;
    expect(code, stdout).toBe(0);
  });

  test("PGlite dies with the grader, in the middle of a query", async ({
    expect,
    onTestFinished,
  }) => {
    const edits = (write) =>
      inGetItems(`const asleep = this.pool.query("SELECT pg_sleep(600)");
        await new Promise((done) => setTimeout(done, 300)); ${write} await asleep;`);
    const { child, result } = await startGrading(["6"], edits, onTestFinished);
    const children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8")
      .trim()
      .split(" ");
    const commandOf = (pid) =>
      existsSync(`/proc/${pid}`) ? readFileSync(`/proc/${pid}/cmdline`, "utf8") : "";
    expect(children.map(commandOf).join()).toContain("pglite");
    child.kill("SIGKILL");
    await result;
    await vi.waitFor(() => expect(children.map(commandOf).join("")).toBe(""), 20_000);
  });
});
