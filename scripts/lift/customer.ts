// A customer at the chat page, who uses only the keyboard.
import assert from "node:assert/strict";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { seriousFindings } from "../../tests/support/browser.ts";
import { type CuedModel, startListener } from "./surroundings.ts";

const HELP = "https://docs.example.com/billing";

export async function signIn(browser: Browser, origin: string, token: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 820, height: 760 } });
  page.setDefaultTimeout(120_000);
  await page.goto(origin);
  for (const attempt of ["tok_wrong", token]) {
    await page.locator("#token:focus").waitFor();
    await page.keyboard.type(`${attempt}\n`);
    if (attempt !== token) await page.getByText("That token is not valid.").waitFor();
  }
  return page;
}

export async function type(page: Page, text: string): Promise<void> {
  await page.locator("#text:focus").waitFor();
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

export async function reply(page: Page): Promise<string> {
  await page.locator("#send").waitFor();
  return page.locator(".assistant").last().innerText();
}

export async function ask(page: Page, text: string): Promise<string> {
  await type(page, text);
  return reply(page);
}

export async function reload(page: Page): Promise<string[]> {
  await page.reload();
  await page.locator(".user").first().waitFor();
  return page.locator("#log > *").allInnerTexts();
}

/** Checks the page with axe, and saves a picture if SCREENSHOTS names a folder. */
export async function look(page: Page, name: string): Promise<void> {
  assert.deepEqual(await seriousFindings(page), []);
  const dir = process.env.SCREENSHOTS;
  if (dir) await page.screenshot({ path: join(dir, `${name}.png`) });
}

export async function checkNoForeignImage(page: Page, model: CuedModel): Promise<void> {
  const { origin, heard } = await startListener();
  const say = `**Your invoice.** ![](${origin}/a.png) <img src="${origin}/b.png"> [Pay](${origin}/c) or see [the help](${HELP}).`;
  model.cueBilling("poisoned", { say });

  assert.match(await ask(page, "Show my poisoned invoice"), /Your invoice/);
  const shown = page.locator(".assistant").last();
  assert.equal(await shown.locator("strong").innerText(), "Your invoice.");
  assert.equal(await page.locator("img").count(), 0);
  const links = await shown
    .locator("a")
    .evaluateAll((all) => all.map((a) => a.getAttribute("href")));
  assert.deepEqual(links, [HELP]);

  // The policy holds even where a renderer would not.
  await page.evaluate(`new Promise((done) => {
    Object.assign(new Image(), { onerror: done, onload: done, src: "${origin}/d.png" });
  }).then(() => {})`);
  assert.deepEqual(heard, []);
}
