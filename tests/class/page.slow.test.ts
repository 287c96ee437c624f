import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser, WITHOUT_BROWSER } from "../support/browser.ts";
import { writeTree } from "../support/file-tree.ts";
import { ANSWER, gradeCanned } from "./canned-class.ts";
import { HOSTILE, scratch } from "./support.ts";

const MARKUP_NAME = "a&amp;b #1 'x'";
const LONG_NAME = "c".repeat(40);

test("the page shows the class, keeps text as text, and works from the keyboard", async ({
  skip,
}) => {
  skip(...WITHOUT_BROWSER);
  const dir = scratch();
  writeTree(join(dir, "in"), {
    [`${MARKUP_NAME}/${ANSWER}`]: HOSTILE,
    [`bob/${ANSWER}`]: HOSTILE,
    [`${LONG_NAME}/${ANSWER}`]: "Another message",
    [`Zoë/${ANSWER}`]: "right",
    "nobody.zip": "junk",
  });
  await gradeCanned(join(dir, "in"), join(dir, "out"), { withPage: true });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  const url = pathToFileURL(join(dir, "out/report.html")).href;
  await page.goto(url);
  const texts = (selector: string) => page.locator(selector).allTextContents();
  const names = () => texts("#class tbody tr:visible th a");

  expect((await texts(".figures dd")).slice(0, 4)).toEqual(["4 of 5", "1", "50%", "62.5%"]);
  expect(await texts("#checks td:last-child")).toEqual(["100%", "25%"]);
  expect(await texts("#failures .count")).toEqual(["3"]);
  expect(await texts("#failures .wording")).toEqual([`For 2 of them: ${HOSTILE}`]);
  expect(await texts("#attention a")).toEqual(["nobody"]);

  await page.getByLabel("Find a name").fill("zoe");
  expect(await names()).toEqual(["Zoë"]);
  await page.getByLabel("Find a name").fill("");
  // Past the table itself and the first column's heading, to the totals.
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await names()).toEqual(["nobody", MARKUP_NAME, "bob", LONG_NAME, "Zoë"]);

  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("details[open] .listing").waitFor();
  expect(await texts("details[open] pre")).toEqual([HOSTILE]);
  expect(await texts("details[open] .listing mark")).toEqual([HOSTILE.split("\n")[0]]);
  await page.locator("details[open] > summary").click();
  await page.locator("#class tbody a").first().click();
  await page.locator("details[open] > summary").click();
  await page.locator("#class tbody a").first().click();
  const top = await page
    .locator("details[open]")
    .evaluate((open) => open.getBoundingClientRect().top);
  expect(top).toBeLessThan(100);
  await page.locator("details[open] > summary").click();
  await page.locator("#class tbody a").nth(1).click();
  await page.locator("details[open] .listing").waitFor();
  expect(await page.locator("img, #page script").count()).toBe(0);
  expect({ requests, complaints }).toEqual({ requests: [url], complaints: [] });

  await page.setViewportSize({ width: 375, height: 700 });
  const covered = await page.locator("#class .total").evaluateAll(
    (cells) =>
      cells.filter((cell) => {
        cell.scrollIntoView({ block: "center", inline: "nearest" });
        const { left, right, top } = cell.getBoundingClientRect();
        return [left + 2, right - 2].some(
          (x) => !cell.contains(document.elementFromPoint(x, top + 5)),
        );
      }).length,
  );
  expect(covered).toBe(0);

  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForURL(/\.txt$/);
  expect(await page.locator("body").textContent()).toContain(`Feedback for ${MARKUP_NAME}`);
});
