import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scaffolded } from "../kit/own-lab.ts";
import { launchBrowser, WITHOUT_BROWSER } from "../support/browser.ts";
import { startWeb } from "./support.ts";

test("an author rejects a pause in their lab's playground, and keeps the script", async (context) => {
  context.skip(...WITHOUT_BROWSER);
  const dir = scaffolded();
  const web = await startWeb(dirname(dir), ["--port", "0", "--lab", dir]);
  const browser = await launchBrowser();
  onTestFinished(async () => void (await Promise.all([browser.close(), web.stop()])));
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  const press = (name) => page.getByRole("button", { name }).first().click();
  const edges = () => page.locator(".desk .edge").count();

  await page.goto(web.url);
  await page.getByLabel("Message", { exact: true }).fill("Please waive the fine on loan L-1.");
  await press("Send");
  await page.getByRole("button", { name: "Reject" }).waitFor();
  const before = await edges();
  await press("Reject");
  await page.locator(".exchange").nth(1).locator(".reply").waitFor();
  expect([before, await edges()]).toEqual([4, 4]);

  await press("Save as a test script");
  await page.getByText("saved in library-desk/played-1.cues.yaml").waitFor();
  expect(readFileSync(join(dir, "played-1.cues.yaml"), "utf8")).toContain("waive_fine");

  await page.goto(web.url.replace("/playground", ".4"));
  await page.getByText("Lab library-desk passes").first().waitFor();
  expect(await page.locator("a.onward").allTextContents()).toEqual([]);
}, 240_000);
