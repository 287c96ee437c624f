import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { runCli } from "../support/cli.ts";
import { freePort, postgresBinDir, startPostgresServer } from "../support/postgres.ts";
import { withSubmission } from "../support/submission.ts";

async function startPostgres() {
  const server = await startPostgresServer();
  onTestFinished(server.stop);
  return server;
}

test.skipIf(!postgresBinDir)(
  "step 6 runs on Debian's PostgreSQL, shows no password, and leaves it as it was",
  async () => {
    const { url, pool } = await startPostgres();
    await pool.query("CREATE TABLE mine AS SELECT 1 AS kept");
    const { code, stdout } = await runCli([
      "grade",
      "6",
      "--module",
      "solutions",
      "--strict",
      "--database-url",
      url,
    ]);
    expect(code, stdout).toBe(0);

    const path = "06-sessions/postgres-session.ts";
    const careless = readFileSync(join(REFERENCE_ROOT, path), "utf8")
      .replace(/export async function migrate\(.*\{/, "$& console.log(pool);")
      .replace("CREATE TABLE IF NOT EXISTS ", "$&public.");
    const refused = await withSubmission({ edits: { [path]: careless } }, ({ root }) =>
      runCli(["grade", "6", "--module", root, "--json", "--database-url", url]),
    );
    const first = JSON.parse(refused.stdout).steps[0].checks.find(({ message }) => message);
    expect(first.message).toMatch(/names a schema \(public\.\w+\).*unqualified/);
    expect(first.output).toContain("workbook_");
    expect(refused.stdout).not.toMatch(/hunter2|\[password\]/);

    const tables = await pool.query("SELECT relname FROM pg_stat_user_tables");
    const schemas = await pool.query("SELECT 1 FROM pg_namespace WHERE nspname LIKE 'workbook%'");
    expect([tables.rows, schemas.rows]).toEqual([[{ relname: "mine" }], []]);
  },
);

test("a server that is not there is a wrong call, and its password is not printed", async () => {
  const url = `postgres://me:hunter2@127.0.0.1:${await freePort()}/db`;
  const { code, stderr } = await runCli([
    "grade",
    "6",
    "--module",
    "solutions",
    "--database-url",
    url,
  ]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/Cannot use the Postgres server at 127\.0\.0\.1/);
  expect(stderr).not.toContain("hunter2");
});
