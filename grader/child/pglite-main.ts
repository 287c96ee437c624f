// The process that holds PGlite, and serves it on loopback.
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { connectToParent } from "../protocol/channel.ts";
import { CHECK_LIMIT_MS } from "../protocol/checks.ts";
import { PGLITE_MEMORY_MB, type PgliteApi } from "../protocol/database.ts";
import { notCounting, setMemoryLimit, startTimeLimit, startWatchdog } from "./limits/watchdog.ts";

const MAX_CONNECTIONS = 16;
/** Creating a database runs Postgres twice over, and no learner's query. */
const TEMPLATE_MEMORY_MB = 4096;
/** A step stores little, and the default of 128 MB counts against an autograder's memory. */
const START_PARAMS = [...PGlite.defaultStartParams, "-c", "shared_buffers=8MB"];
/** With its templates and a log of the usual size, the database takes four times as long to unpack. */
const DROP_TEMPLATES = [
  "UPDATE pg_database SET datistemplate = false",
  "DROP DATABASE template0",
  "DROP DATABASE template1",
  "CHECKPOINT",
];
const DROP_EVERYTHING = `
  DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)' LOOP
      EXECUTE format('DROP SCHEMA %I CASCADE', name);
    END LOOP;
  END $$;
  CREATE SCHEMA public;
  SET search_path = public;`;

let db: PGlite;
let server: PGLiteSocketServer | undefined;

const api: PgliteApi = {
  async createTemplate() {
    setMemoryLimit(TEMPLATE_MEMORY_MB);
    const empty = await PGlite.create({ initDbStartParams: ["--wal-segsize=1"] });
    for (const statement of DROP_TEMPLATES) await empty.exec(statement);
    const archive = await empty.dumpDataDir("none");
    return new Uint8Array(await archive.arrayBuffer());
  },
  async open(template) {
    const loadDataDir = new Blob([readFileSync(template)]);
    db = await PGlite.create({ loadDataDir, startParams: START_PARAMS });
    setMemoryLimit(PGLITE_MEMORY_MB);
  },
  async empty() {
    startTimeLimit();
    await server?.stop();
    await db.exec("ROLLBACK");
    await db.exec("DISCARD ALL");
    await db.exec(DROP_EVERYTHING);
    startTimeLimit(CHECK_LIMIT_MS);
    return listen();
  },
  async keep(template, dir, schema) {
    if (!existsSync(dir)) await unpack(template, dir);
    db = await PGlite.create(`file://${dir}`);
    await db.exec(`CREATE SCHEMA IF NOT EXISTS ${schema}; SET search_path = ${schema}`);
    return listen();
  },
  async close() {
    await server?.stop();
    await db.close();
  },
};

async function listen(): Promise<number> {
  server = new PGLiteSocketServer({
    db,
    host: "127.0.0.1",
    port: 0,
    maxConnections: MAX_CONNECTIONS,
  });
  await server.start();
  return Number(server.getServerConn().split(":").at(-1));
}

/** By rename, so that an interruption leaves no half of a database. */
async function unpack(template: string, dir: string): Promise<void> {
  const draft = `${dir}.draft`;
  rmSync(draft, { recursive: true, force: true });
  const loadDataDir = new Blob([readFileSync(template)]);
  await (await PGlite.create(`file://${draft}`, { loadDataDir })).close();
  renameSync(draft, dir);
}

startWatchdog(dirname(process.argv[1] ?? ""));
// Only the time that it computes counts. The step's process does not count the wait for that.
void notCounting(new Promise(() => {}));
connectToParent(api);
process.on("disconnect", () => process.exit());
