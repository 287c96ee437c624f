import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import pg from "pg";
import { makeTempDir, removeDir } from "./submission.ts";

const DEBIAN_POSTGRES = "/usr/lib/postgresql";
const NOBODY = 65534;

export const postgresBinDir = (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [])
  .map((version) => join(DEBIAN_POSTGRES, version, "bin"))
  .find((dir) => existsSync(join(dir, "initdb")));

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Debian's PostgreSQL, on an empty cluster of its own. */
export async function startPostgresServer(): Promise<{
  url: string;
  pool: pg.Pool;
  stop(): Promise<void>;
}> {
  if (!postgresBinDir)
    throw new Error("This needs Debian's PostgreSQL: apt-get install postgresql");
  const dir = makeTempDir();
  chmodSync(dir, 0o777);
  writeFileSync(join(dir, "password"), "hunter2");
  // Postgres refuses to run as root.
  const as = {
    cwd: dir,
    stdio: "ignore" as const,
    ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }),
  };
  const settings = "-D data -U postgres -E UTF8 -A scram-sha-256 --pwfile=password --no-sync";
  execFileSync(join(postgresBinDir, "initdb"), settings.split(" "), as);
  const port = String(await freePort());
  const server = spawn(
    join(postgresBinDir, "postgres"),
    ["-D", "data", "-F", "-h", "127.0.0.1", "-k", "", "-p", port],
    as,
  );
  const url = `postgres://postgres:hunter2@127.0.0.1:${port}/postgres`;
  const pool = new pg.Pool({ connectionString: url });

  while (!(await pool.query("SELECT 1").catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`Postgres exited with ${server.exitCode}.`);
    await delay(50);
  }
  async function stop(): Promise<void> {
    await pool.end();
    // The pool ends before its sockets close. SIGTERM waits for them, where SIGINT sends them an error.
    server.kill("SIGTERM");
    await once(server, "exit");
    removeDir(dir);
  }
  return { url, pool, stop };
}
