import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RECOMMENDED_PROMPT_PREFIX } from "@openai/agents-core/extensions";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { splitSdkText } from "../../grader/learn/trace/sdk-text.ts";
import { launchBrowser, WITHOUT_BROWSER } from "../support/browser.ts";
import { makeProject } from "./project.ts";

const MARKUP = `Show my invoices, charges and payments </script><img src=x onerror="f()"> &amp;`;

let project: ReturnType<typeof makeProject>;
let file: string;

beforeAll(async () => {
  project = makeProject();
  await project.lab(["chat", "--step", "5", "--fault", "db-throws"], { input: MARKUP });
  file = (await project.lab(["trace", "chat-1", "--out", "page.html"])).stdout.trim();
});

test("the command prints the page's path, and overwrites only a page", async () => {
  expect(file).toBe(join(project.dir, "page.html"));
  expect(readFileSync(file, "utf8")).not.toContain("<img");
  const script = "steps/03-triage/agents.ts";
  expect((await project.lab(["trace", "chat-1", "--out", script])).code).toBe(2);
});

test("only the SDK's own prefix is marked in instructions", () => {
  expect(splitSdkText(`Mine. ${RECOMMENDED_PROMPT_PREFIX} Mine too.`, "instructions")).toEqual([
    { text: "Mine. " },
    { text: RECOMMENDED_PROMPT_PREFIX, sdkNote: expect.any(String) },
    { text: " Mine too." },
  ]);
});

describe("in Chromium", () => {
  let browser: ReturnType<typeof launchBrowser> | undefined;
  afterAll(async () => (await browser)?.close());

  async function open(context, options = {}) {
    context.skip(...WITHOUT_BROWSER);
    browser ??= launchBrowser();
    const page = await (await browser).newPage(options);
    const events: string[] = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(pathToFileURL(file).href);
    return { page, events };
  }

  test("message text stays text, and nothing else is loaded", async (context) => {
    const { page, events } = await open(context);
    expect(await page.locator("h3").textContent()).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    expect(events).toEqual([pathToFileURL(file).href]);
    await page.evaluate(() => {
      const script = document.createElement("script");
      document.body.append(Object.assign(script, { text: "document.title = 'run'" }));
    });
    expect(await page.title()).not.toBe("run");
  });

  test("marks the SDK's text, and plots tokens against the budget", async (context) => {
    const { page } = await open(context);
    expect(new Set(await page.locator("main mark").allTextContents())).toEqual(
      new Set([
        "transfer_to_Billing",
        "transfer_to_Technical",
        "Handoff to the Billing agent to handle the request.",
        "Handoff to the Technical agent to handle the request.",
        RECOMMENDED_PROMPT_PREFIX,
        '{"assistant":"Billing"}',
        "An error occurred while running the tool. Please try again.",
      ]),
    );
    expect(await page.locator("figcaption").textContent()).toContain(
      "HISTORY_BUDGET_TOKENS: 3,000",
    );
    expect((await page.locator("rect.rest").boundingBox()).height).toBeGreaterThan(5);
  });

  test("the keyboard reaches every span, and copies a description", async (context) => {
    const { page } = await open(context, { permissions: ["clipboard-read", "clipboard-write"] });
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const title = () => page.getByRole("tabpanel").locator("h4").textContent();
    await press("Tab", "Tab", "ArrowDown");
    expect(await title()).toBe("handoff Triage → Billing");
    await press("End");
    expect(await title()).toBe("Billing, call 4");
    await press("Home", ...Array(8).fill("ArrowDown"), "Tab", "Tab", "Enter");
    await page.getByText("Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^Handoff to the Billing agent.*subscription plans\.$/,
    );
  });

  test("fits a narrow window, in the dark", async (context) => {
    const viewport = { width: 340, height: 700 };
    const { page } = await open(context, { viewport, colorScheme: "dark" });
    const seen = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      red: Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]),
    }));
    expect(seen.width).toBeLessThanOrEqual(viewport.width);
    expect(seen.red).toBeLessThan(50);
  });
});
