// What every lifted desk gets from the project, however early in the course it was written.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { hold } from "../../fixtures/openai/testing/index.ts";
import { env } from "../shell.ts";
import { ask, checkNoForeignImage, look, reload, signIn } from "./customer.ts";
import { post, setUp, startDesk, stopDesk, until } from "./lifted-project.ts";
import type { World } from "./two-copies.ts";

const MODEL_TIMEOUT_MS = "8000";

export async function checkEarlierDesk(dir: string, name: string, world: World): Promise<void> {
  const { browser, model, postgres } = world;
  const token = await setUp(dir, postgres.url, model.origin);
  const desk = await startDesk(dir, { MODEL_TIMEOUT_MS });

  const page = await signIn(browser, desk.origin, token);
  assert.match(await ask(page, "Is the webhooks service down?"), /operational|degraded|outage/);
  await checkNoForeignImage(page, model);
  await look(page, `desk-${name}`);
  if (name !== "4") assert.equal((await reload(page)).length, 4);
  await page.close();

  await postgres.pool.query(`
    INSERT INTO customers VALUES ('cus_other', 'free') ON CONFLICT DO NOTHING;
    INSERT INTO conversations VALUES ('theirs', 'cus_other') ON CONFLICT DO NOTHING`);
  const headers = { authorization: `Bearer ${token}` };
  assert.equal(
    (await fetch(`${desk.origin}/conversations/theirs/messages`, { headers })).status,
    403,
  );
  assert.equal((await post(desk.origin, token, "theirs/messages", "Hello")).status, 403);

  // Step 4 passes no signal on, and catches no error.
  const slow = hold();
  model.cueBilling(`stops at ${name}`, { say: "Too late.", hold: slow });
  const left = await post(desk.origin, token, "left/messages", `My invoice stops at ${name}`);
  const { signal } = await slow.reached;
  await left.body?.cancel();
  await until("the model's request is cancelled", () => signal.aborted);
  assert.doesNotMatch(desk.output(), /MODEL_TIMEOUT_MS/);
  model.cueBilling("quoted", { error: { status: 400, message: "Refused: My invoice is quoted" } });
  await (await post(desk.origin, token, "quote/messages", "My invoice is quoted")).text();
  const refund = { customerId: "cus_demo", invoiceId: "inv_demo1", reason: "a\0b" };
  const billing = `import("./src/billing-db.ts").then(async ({ billingDb }) => {
    await billingDb.createRefundRequest(${JSON.stringify({ ...refund, idempotencyKey: name })});
    process.exit(await billingDb.findInvoice("cus_demo", "\\0") === null ? 0 : 1);
  })`;
  execFileSync(process.execPath, ["--import", "tsx", "-e", billing], { cwd: dir, env });

  // The model hangs, an upload stalls, and then the signal comes.
  const gate = hold();
  model.cueBilling(`hangs at ${name}`, { say: "Too late.", hold: gate });
  const upload = connect(Number(new URL(desk.origin).port), "127.0.0.1").on("error", () => {});
  await once(upload, "connect");
  upload.write(
    `POST /conversations/stalled/messages HTTP/1.1\r\nHost: desk\r\nAuthorization: Bearer ${token}\r\nContent-Length: 99\r\n\r\n{`,
  );
  const hung = await post(
    desk.origin,
    token,
    `hung${name}/messages`,
    `My invoice hangs at ${name}`,
  );
  await gate.reached;
  await stopDesk(desk);
  upload.destroy();
  assert.match(await hung.text(), /"done".*"(unavailable|escalated)"/);
  assert.match(desk.output(), /MODEL_TIMEOUT_MS/);
  assert.doesNotMatch(desk.output(), /my invoice/i);
  assert.equal(desk.output().match(/"event":"message".*"answered"/g)?.length, 2);

  const hurried = await startDesk(dir, { MESSAGE_TIMEOUT_MS: "2000", MODEL_TIMEOUT_MS: "600000" });
  const late = await post(
    hurried.origin,
    token,
    `late${name}/messages`,
    `My invoice hangs at ${name}`,
  );
  assert.match(await late.text(), /"done".*"unavailable"/);
  gate.release();
  await stopDesk(hurried);
  console.log(
    `Desk ${name} has a time limit and a log, shows no foreign image, and stops cleanly.`,
  );
}
