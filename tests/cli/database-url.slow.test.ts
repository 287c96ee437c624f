import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { runCli } from "../support/cli.ts";
import { makeTempDir, removeDir, withSubmission } from "../support/submission.ts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const NOBODY = 65534;
const binDir = (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [])
  .map((version) => join(DEBIAN_POSTGRES, version, "bin"))
  .find((dir) => existsSync(join(dir, "initdb")));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startPostgres() {
  const dir = makeTempDir();
  chmodSync(dir, 0o777);
  writeFileSync(join(dir, "password"), "hunter2");
  // Postgres refuses to run as root.
  const as = {
    cwd: dir,
    stdio: "ignore",
    ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }),
  };
  execFileSync(
    join(binDir, "initdb"),
    [
      "-D",
      "data",
      "-U",
      "postgres",
      "-E",
      "UTF8",
      "-A",
      "scram-sha-256",
      "--pwfile=password",
      "--no-sync",
    ],
    as,
  );
  const port = await freePort();
  const server = spawn(
    join(binDir, "postgres"),
    ["-D", "data", "-F", "-h", "127.0.0.1", "-k", "", "-p", port],
    as,
  );
  const url = `postgres://postgres:hunter2@127.0.0.1:${port}/postgres`;
  const pool = new pg.Pool({ connectionString: url });
  onTestFinished(async () => {
    await pool.end();
    // The pool ends before its sockets close. SIGTERM waits for them, where SIGINT sends them an error.
    server.kill("SIGTERM");
    await once(server, "exit");
    removeDir(dir);
  });
  await vi.waitFor(() => pool.query("SELECT 1"), 30_000);
  return { url, pool };
}

test.skipIf(!binDir)(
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
    const [first] = JSON.parse(refused.stdout).steps[0].checks;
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
