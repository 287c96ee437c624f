// The go-live desk, as two copies behind a load balancer.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type pg from "pg";
import type { Browser, Page } from "playwright-core";
import { hold } from "../../fixtures/openai/testing/index.ts";
import { ask, checkNoForeignImage, look, reload, reply, signIn, type } from "./customer.ts";
import { post, type Started, setUp, startDesk, stopDesk, until } from "./lifted-project.ts";
import { type CuedModel, startBalancer, startListener } from "./surroundings.ts";

const CUSTOMERS = 50;
const LONG_REPLY =
  "Your invoice is paid in full, and nothing more is due until the first of next month.";

export interface World {
  browser: Browser;
  model: CuedModel;
  postgres: { url: string; pool: pg.Pool };
}

export async function checkTwoCopies(dir: string, world: World): Promise<void> {
  const { browser, model, postgres } = world;
  const token = await setUp(dir, postgres.url, model.origin);
  const collector = await startListener();
  const settings = { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.origin}/v1/traces` };
  const copies = [await startDesk(dir, settings), await startDesk(dir, settings)];
  const everStarted = [...copies];
  const balancer = await startBalancer(copies);

  const page = await signIn(browser, balancer.origin, token);
  assert.match(await ask(page, "Show me my invoices"), /inv_demo1/);
  await checkConfirmation(page, postgres.pool);
  await checkNoForeignImage(page, model);
  await checkStop(page, model);
  console.log("A customer gets an answer, confirms a refund, sees no foreign image, and can stop.");

  for (const signal of ["SIGTERM", "SIGKILL"]) {
    const gate = hold();
    const text = `Is my invoice paid, before ${signal}?`;
    model.cueBilling(signal, { say: LONG_REPLY, hold: gate, holdAfter: 4 });
    await type(page, text);
    await gate.reached;
    await page.locator(".assistant:last-child", { hasText: "Your" }).waitFor();
    const index = balancer.last();
    const copy = copies[index] as Started;
    if (signal === "SIGKILL") copy.kill();
    const stopped = signal === "SIGKILL" ? copy.exited : stopDesk(copy);
    if (signal === "SIGTERM") await until("it stops", () => copy.output().includes('"stopping"'));
    else await stopped;
    gate.release();
    assert.equal(await reply(page), LONG_REPLY);
    await stopped;

    copies[index] = await startDesk(dir, settings);
    everStarted.push(copies[index]);
    const history = await reload(page);
    assert.deepEqual(history.slice(history.indexOf(text)), [text, LONG_REPLY]);
    console.log(`Nothing is lost or doubled when a copy gets ${signal} in mid-reply.`);
  }
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 375, height: 667 });
  await look(page, "phone");
  await page.close();

  await checkCrowd(copies, postgres.pool);
  console.log(`${CUSTOMERS} customers at once get exactly one refund each.`);

  await Promise.all(copies.map(stopDesk));
  const log = everStarted.map((copy) => copy.output()).join("");
  assert.equal(log.match(/"event":"message".*"cus_\d+"/g)?.length, CUSTOMERS);
  assert.match(collector.heard.join(), /request_refund/);
  assert.doesNotMatch(log + collector.heard.join(), /my invoice|charged twice/i);
}

async function checkConfirmation(page: Page, pool: pg.Pool): Promise<void> {
  const refunds = async (): Promise<unknown> =>
    (await pool.query("TABLE refund_requests")).rowCount;
  const card = page.getByText("Request a refund of $49.00 for invoice inv_demo1?");
  await ask(page, "Please refund inv_demo1, I was charged twice");
  await card.waitFor();
  await reload(page);
  await card.waitFor();
  await look(page, "confirmation");
  assert.equal(await refunds(), 0);

  for (const key of ["Shift+Tab", "Shift+Tab", "Enter"]) await page.keyboard.press(key);
  await card.waitFor({ state: "detached" });
  assert.match(await reply(page), /ref_/);
  assert.equal(await refunds(), 1);
}

async function checkStop(page: Page, model: CuedModel): Promise<void> {
  const gate = hold();
  model.cueBilling("slowly", { say: LONG_REPLY, hold: gate, holdAfter: 4 });
  await type(page, "Explain my invoice slowly");
  const { signal } = await gate.reached;
  await page.locator(".assistant:last-child", { hasText: "Your" }).waitFor();
  await look(page, "streaming");
  await page.keyboard.press("Escape");
  await page.getByText("Stopped.").waitFor();
  await until("the model's request is cancelled", () => signal.aborted);
}

/** Each customer asks one copy, and then confirms at both at once, as with a double click. */
async function checkCrowd(copies: Started[], pool: pg.Pool): Promise<void> {
  const numbers = Array.from({ length: CUSTOMERS }, (_, index) => 100 + index);
  for (const n of numbers) {
    const hash = createHash("sha256").update(`tok_${n}`).digest("hex");
    await pool.query(`
      INSERT INTO customers VALUES ('cus_${n}', 'pro');
      INSERT INTO access_tokens VALUES ('${hash}', 'cus_${n}');
      INSERT INTO invoices VALUES ('inv_${n}', 'cus_${n}', 1000, 'paid', now())`);
  }
  await Promise.all(
    numbers.map(async (n) => {
      const { origin } = copies[n % copies.length] as Started;
      const text = `Please refund inv_${n}, I was charged twice`;
      const events = await (await post(origin, `tok_${n}`, `c${n}/messages`, text)).text();
      const id = /"type":"confirm","id":"([\w-]+)"/.exec(events)?.[1] ?? assert.fail(events);
      const approve = async (copy: Started): Promise<number> =>
        (await post(copy.origin, `tok_${n}`, `c${n}/confirmations/${id}/approve`)).status;
      assert.match((await Promise.all(copies.map(approve))).sort().join(), /^200,(200|409)$/);
    }),
  );
  const { rows } = await pool.query(
    "SELECT customer_id, invoice_id FROM refund_requests WHERE customer_id <> 'cus_demo' ORDER BY 1",
  );
  const expected = numbers.map((n) => ({ customer_id: `cus_${n}`, invoice_id: `inv_${n}` }));
  assert.deepEqual(rows, expected);
}
