// Lifts the solutions' desk, and does what the project's README says, against `lab serve` and
// Debian's PostgreSQL. This needs the npm registry, which is why it is no part of `pnpm test`.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { HOW_TOS } from "../fixtures/acme/messages.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { startPostgresServer } from "../tests/support/postgres.ts";
import { makeTempDir, removeDir } from "../tests/support/submission.ts";
import { env, INSTALL, run } from "./shell.ts";

const BIN = join(PACKAGE_ROOT, "bin", "agents-workbook.js");

const scratch = makeTempDir();
const dir = join(scratch, "my desk");
const servers: ChildProcess[] = [];
const postgres = await startPostgresServer();
try {
  await run(scratch, `node "${BIN}" lift "my desk" --module solutions`);
  await run(dir, INSTALL);
  await run(dir, "npm run typecheck");
  await run(dir, "npm test");
  console.log("The lifted project installs, type-checks and passes its tests.");
  await checkServer(postgres.url, postgres.pool);
  console.log("It answers over HTTP, keeps a conversation through a restart, and stops cleanly.");
} finally {
  for (const server of servers) server.kill("SIGKILL");
  await postgres.stop();
  removeDir(scratch);
}

async function checkServer(databaseUrl: string, pool: pg.Pool): Promise<void> {
  assert.match(await run(dir, "npm start", 1), /DATABASE_URL is not set/);
  const api = await start(BIN, "serve", "--port", "0");
  const settings = readFileSync(join(dir, ".env.example"), "utf8")
    .replace("postgres://localhost/desk", databaseUrl)
    .replace("http://127.0.0.1:8787", api.origin)
    .replace("PORT=3000", "PORT=0");
  writeFileSync(join(dir, ".env"), settings);
  assert.match(await run(dir, "npm start", 1), /npm run migrate/);
  assert.match(await run(dir, "npm run migrate"), /Applying 001/);
  assert.doesNotMatch(await run(dir, "npm run migrate"), /Applying/);
  const token = /tok_\w+/.exec(await run(dir, "npm run -s demo"))?.[0];
  const docs = join(PACKAGE_ROOT, "fixtures", "docs");
  assert.match(await run(dir, `npm run upload-docs -- "${docs}"`), /DOCS_VECTOR_STORE_ID=vs_/);

  const startDesk = (): ReturnType<typeof start> => start("--import", "tsx", "src/main.ts");
  let desk = await startDesk();
  const post = (text: string, conversation = "first", bearer = token): Promise<Response> =>
    fetch(`${desk.origin}/conversations/${conversation}/messages`, {
      method: "POST",
      headers: { authorization: `Bearer ${bearer}` },
      body: JSON.stringify({ text }),
    });
  const ask = async (text: string): Promise<string> => (await post(text)).text();

  assert.equal((await post("Hello", "first", "tok_unknown")).status, 401);
  await pool.query("INSERT INTO customers VALUES ('cus_b', 'free')");
  await pool.query("INSERT INTO conversations VALUES ('theirs', 'cus_b')");
  assert.equal((await post("Hello", "theirs")).status, 403);

  // The run is open when the signal comes.
  const open = await post("Show me my invoices");
  const exited = once(desk.child, "exit");
  desk.child.kill("SIGTERM");
  assert.match(await open.text(), /"handoff".*"list_invoices".*"text".*"answered".*inv_demo1/s);
  assert.deepEqual(await exited, [0, null]);

  desk = await startDesk();
  assert.match(await ask("and the second invoice?"), /"answered".*inv_demo1/);
  assert.match(await ask(HOW_TOS[0].question), /"search_docs".*"answered".*\.md/s);
  assert.match(await ask("write my history essay"), /^data: [^\n]*"blocked"[^\n]*\n\n$/);
  for (const text of ["Please refund inv_demo1", "Refund inv_demo1, I was charged twice"]) {
    assert.match(await ask(text), /"request_refund".*"answered".*ref_/s);
  }
  assert.equal((await pool.query("SELECT FROM refund_requests")).rowCount, 1);
}

/** Starts Node in the project, and waits for it to print where it listens. */
function start(...args: string[]): Promise<{ child: ChildProcess; origin: string }> {
  const child = spawn(process.execPath, args, {
    cwd: dir,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  servers.push(child);
  return new Promise((resolve, reject) => {
    child.on("exit", (code) => reject(new Error(`${args.join(" ")} exited with ${code}.`)));
    child.stdout.on("data", (chunk) => {
      const origin = /http:\/\/127\.0\.0\.1:\d+/.exec(String(chunk))?.[0];
      if (origin) resolve({ child, origin });
    });
  });
}
