// A lifted project's chat page in Chromium, with every request answered from here.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { launchBrowser, seriousFindings, WITHOUT_BROWSER } from "../support/browser.ts";

const LIBRARIES: Record<string, string> = {
  "/markdown-it.js": import.meta.resolve("markdown-it/browser"),
  "/eventsource-parser.js": import.meta.resolve("eventsource-parser"),
};
const TABLE =
  "| Invoice | Amount | Status | Issued |\n|-|-:|-|-|\n| inv_demo1 | $49.00 | paid | June |";

describe.skipIf(WITHOUT_BROWSER[0])("a lifted chat page", () => {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());

  /** Four refunds wait, and the first has been decided elsewhere by the time of a click. */
  async function open(): Promise<{ page: Page; decided: string[] }> {
    browser ??= launchBrowser();
    const page = await (await browser).newPage({ viewport: { width: 320, height: 568 } });
    page.setDefaultTimeout(30_000);
    const decided: string[] = [];
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      const id = /confirmations\/(\w+)/.exec(pathname)?.[1];
      if (id) {
        decided.push(id);
        return route.fulfill(id === "a" ? { status: 410 } : { json: { reply: "Filed." } });
      }
      if (pathname.endsWith("/messages")) {
        const confirmations = [..."abcd"]
          .filter((id) => !decided.includes(id))
          .map((id) => ({ id, invoiceId: id, amountCents: 100 }));
        const messages = Array(5).fill({ role: "assistant", text: TABLE });
        return route.fulfill({ json: { messages, confirmations } });
      }
      const contentType = "text/javascript";
      if (pathname === "/links.js")
        return route.fulfill({ contentType, body: "export default []" });
      const library = LIBRARIES[pathname];
      if (library) return route.fulfill({ contentType, path: fileURLToPath(library) });
      const name = pathname === "/" ? "index.html" : pathname;
      return route.fulfill({ path: join(PACKAGE_ROOT, "templates/lift/project/page", name) });
    });
    await page.addInitScript(`
      sessionStorage.token = "tok";
      // A reply's stream stays open, and the test writes to it.
      const plainFetch = fetch;
      window.fetch = async (url, init) => !init.body ? plainFetch(url, init) : new Response(
        new ReadableStream({ start(stream) {
          init.signal.onabort = () => stream.error(init.signal.reason);
          window.say = (delta) => stream.enqueue(new TextEncoder().encode(
            "data: " + JSON.stringify({ type: "text", delta }) + "\\n\\n"));
        } }),
      );`);
    await page.goto("http://127.0.0.1/");
    await page.locator(".card").first().waitFor();
    return { page, decided };
  }

  /** As slow as a hand: the page has changed before the second click. */
  async function doubleClick(button: Locator, changed: () => Promise<unknown>): Promise<void> {
    await button.click();
    await changed();
    await button.page().mouse.down({ clickCount: 2 });
    await button.page().mouse.up({ clickCount: 2 });
  }

  test("a double click confirms one refund, and not the one that takes its place", async () => {
    const { page, decided } = await open();
    const filed = () => page.getByText("Filed.").waitFor();
    await doubleClick(page.getByText("Confirm refund").last(), filed);
    expect(await page.locator(".card:not([inert])").count()).toBe(3);
    expect(decided).toEqual(["d"]);
  });

  test("a double click on Send does not stop the reply, and the customer can scroll up", async () => {
    const { page } = await open();
    await page.fill("#text", "Hello");
    await doubleClick(page.locator("#send"), () => page.waitForFunction("window.say"));
    await page.evaluate('document.getElementById("log").scrollTop = 0; say("Still here.")');
    await page.getByText("Still here.").waitFor();
    expect(await page.locator("#log").evaluate((log) => log.scrollTop)).toBe(0);
  });

  test("on a phone, cards leave room for the rest, and one that was decided elsewhere goes", async () => {
    const { page } = await open();
    expect(await page.evaluate("document.documentElement.scrollHeight")).toBe(568);
    expect((await page.locator("#log").boundingBox())?.height).toBeGreaterThan(80);
    expect((await page.getByText("$49.00").first().boundingBox())?.height).toBeLessThan(40);
    expect(await seriousFindings(page)).toEqual([]);

    await page.getByText("Confirm refund").first().click();
    await page.getByText("You have already decided otherwise.").waitFor();
    expect(await page.locator(".card").count()).toBe(3);
  });
});
