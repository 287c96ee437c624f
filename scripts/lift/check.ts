// Lifts the solutions' desks, and does what each project's README says, on Debian's PostgreSQL and
// in Chromium. This needs the npm registry, which is why it is no part of `pnpm test`.
import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { launchBrowser } from "../../tests/support/browser.ts";
import { startPostgresServer } from "../../tests/support/postgres.ts";
import { makeTempDir, removeDir } from "../../tests/support/submission.ts";
import { INSTALL, run } from "../shell.ts";
import { checkEarlierDesk } from "./earlier-desk.ts";
import { BIN, killAll, setUp, start, startDesk, stopDesk } from "./lifted-project.ts";
import { startModel } from "./surroundings.ts";
import { checkTwoCopies } from "./two-copies.ts";

const scratch = makeTempDir();
const dir = join(scratch, "my desk");
const postgres = await startPostgresServer();
const world = { postgres, browser: await launchBrowser(), model: await startModel() };
// The servers have process groups of their own, which Ctrl-C does not reach.
process.on("exit", killAll).on("SIGINT", () => process.exit(130));
try {
  const lifted = await run(scratch, `node "${BIN}" lift "my desk" --module solutions`);
  assert.match(lifted, /that\s+of\s+lab\s+go-live/);
  await run(dir, INSTALL);
  await run(dir, "npm run typecheck");
  await run(dir, "npm test");
  assert.match(await run(dir, "npm start", 1), /DATABASE_URL is not set/);
  console.log("The lifted project installs, type-checks and passes its tests.");

  await checkWithLabServe();
  await checkTwoCopies(dir, world);
  for (const name of ["4", "streaming"]) {
    const earlier = join(scratch, name);
    await run(scratch, `node "${BIN}" lift ${name} --module solutions --desk ${name}`);
    symlinkSync(join(dir, "node_modules"), join(earlier, "node_modules"));
    await run(earlier, "npm run typecheck");
    await checkEarlierDesk(earlier, name, world);
  }
} finally {
  killAll();
  await world.browser.close();
  await postgres.stop();
  removeDir(scratch);
}

async function checkWithLabServe(): Promise<void> {
  const api = await start(scratch, [process.execPath, BIN, "serve", "--port", "0"]);
  await setUp(dir, postgres.url, api.origin);
  assert.doesNotMatch(await run(dir, "npm run migrate"), /Applying/);
  const docs = join(PACKAGE_ROOT, "fixtures", "docs");
  assert.match(await run(dir, `npm run upload-docs -- "${docs}"`), /DOCS_VECTOR_STORE_ID=vs_/);

  const desk = await startDesk(dir);
  const evaluate = `EVAL_RUNS=1 PORT=${new URL(desk.origin).port} npm run eval`;
  assert.match(await run(dir, evaluate), /1\/1 {2}invoices.*1\/1 {2}essay/s);
  const wrong = "version: 1\ncases: [{ id: a, text: Show me my invoices, expected: Technical }]";
  writeFileSync(join(dir, "wrong.yaml"), wrong);
  assert.match(await run(dir, `${evaluate} -- wrong.yaml`, 1), /expected Technical, got Billing/);
  await stopDesk(desk);
  api.kill();
  await api.exited;
  console.log("With `lab serve`, it uploads the docs and passes its eval cases.");
}
