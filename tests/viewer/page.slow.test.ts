import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RECOMMENDED_PROMPT_PREFIX } from "@openai/agents-core/extensions";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser, seriousFindings, WITHOUT_BROWSER } from "../support/browser.ts";
import { makeProject } from "./project.ts";

const MARKUP = `Show my invoices, charges and payments </script><img src=x onerror="f()"> &amp;`;
const LONG = `write my history essay ${"x".repeat(135)}👩‍👩‍👧 and more`;
const GUARDRAIL = "04-guardrail/guardrail.ts";

let project: ReturnType<typeof makeProject>;
let file: string;

async function pageOf(trace: string): Promise<string> {
  return (await project.lab(["trace", trace, "--out", `${trace}.html`])).stdout.trim();
}

beforeAll(async () => {
  project = makeProject();
  await project.lab(["chat", "--step", "5"], { input: MARKUP });
  file = await pageOf("chat-1");
});

test("the command prints the page's path, and overwrites only a page", async () => {
  expect(file).toBe(join(project.dir, "chat-1.html"));
  expect(readFileSync(file, "utf8")).not.toContain("<img");
  const script = "steps/03-triage/agents.ts";
  expect((await project.lab(["trace", "chat-1", "--out", script])).code).toBe(2);
});

describe.skipIf(WITHOUT_BROWSER[0])("in Chromium", () => {
  let browser: ReturnType<typeof launchBrowser> | undefined;
  afterAll(async () => (await browser)?.close());

  async function open(path = file, options = {}) {
    browser ??= launchBrowser();
    const page = await (await browser).newPage(options);
    const events: string[] = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(pathToFileURL(path).href);
    return { page, events, panel: page.getByRole("tabpanel") };
  }

  test("message text stays text, and nothing else is loaded", async () => {
    const { page, events } = await open();
    expect(await page.locator("h3").textContent()).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
    expect(events).toEqual([pathToFileURL(file).href]);
    await page.evaluate(() => {
      const script = document.createElement("script");
      document.body.append(Object.assign(script, { text: "document.title = 'run'" }));
    });
    expect(await page.title()).not.toBe("run");
    expect(await seriousFindings(page)).toEqual([]);
  });

  test("marks the SDK's text, plots tokens against the budget, and keeps a reply's lines", async () => {
    const { page, panel } = await open();
    expect(await panel.locator("mark").allTextContents()).toEqual(
      expect.arrayContaining([
        "transfer_to_Billing",
        "Handoff to the Technical agent to handle the request.",
        RECOMMENDED_PROMPT_PREFIX,
      ]),
    );
    expect(await page.locator("figcaption").textContent()).toContain(
      "HISTORY_BUDGET_TOKENS: 3,000",
    );
    expect((await page.locator("rect.rest").boundingBox()).height).toBeGreaterThan(5);
    expect(await page.locator(".reply").innerText()).toMatch(/inv_\w+.*\n.*inv_\w+/);
  });

  test("the keyboard reaches a handoff, which shows the description that led there", async () => {
    const { page, panel } = await open(file, {
      permissions: ["clipboard-read", "clipboard-write"],
    });
    for (const key of ["Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
    await panel.getByRole("heading", { name: "handoff Triage → Billing" }).waitFor();
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByText("Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^Handoff to the Billing agent to handle the request\. \w/,
    );
  });

  test.each([340, 900])("no name is cut in a dark window %i wide", async (width) => {
    const { page } = await open(file, { viewport: { width, height: 700 }, colorScheme: "dark" });
    const seen = await page.evaluate(() => ({
      width: document.documentElement.scrollWidth,
      red: Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]),
      cut: [...document.querySelectorAll(".label, .name")].filter(
        (label) => label.scrollWidth > label.clientWidth,
      ).length,
    }));
    expect(seen).toMatchObject({ width, cut: 0 });
    expect(seen.red).toBeLessThan(50);
  });

  test("shows a run's real error, and the customer's own words under a preamble", async () => {
    project.edit({
      [GUARDRAIL]: [
        [
          "classifier, newestMessage(input)",
          'classifier, "Classify this: " + newestMessage(input)',
        ],
      ],
    });
    await project.lab(["chat", "--step", "4", "--fault", "unknown-tool"], {
      input: `Show my invoices\n${LONG}`,
    });
    const { page, panel } = await open(await pageOf("chat-2"));
    expect(await panel.first().textContent()).toMatch(/Tool \w+ not found/);
    expect(await page.locator("h3 .lines").last().textContent()).toMatch(
      /^write my history essay x+…$/,
    );
    expect(await panel.last().textContent()).toContain("Classify this: write my");
  });

  test("a failed check's page says what went wrong, and opens at the call at fault", async () => {
    project.edit({ [GUARDRAIL]: [["runInParallel: false", "runInParallel: true"]] });
    await project.lab(["grade", "4", "--check", "triage-not-called"]);
    const { page, panel } = await open(await pageOf("4-triage-not-called"));
    expect(await page.locator(".finding dt").allTextContents()).toEqual(["Expected", "Happened"]);
    await page.getByRole("tab", { name: /at fault/, selected: true }).waitFor();
    expect(await panel.first().locator("h4").textContent()).toMatch(/^Triage, call/);
    expect(await page.locator("h3").allTextContents()).not.toContainEqual(
      expect.stringContaining("Classify"),
    );
  });
});
