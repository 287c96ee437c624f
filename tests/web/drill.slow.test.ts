// A drill, in Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { WITHOUT_BROWSER } from "../support/browser.ts";
import {
  button,
  dir,
  editor,
  editorShows,
  expectAccessible,
  goTo,
  link,
  page,
  shows,
  TOOL,
  useWorkbook,
  web,
} from "./page.ts";

describe.skipIf(WITHOUT_BROWSER[0])("a drill in the browser", () => {
  useWorkbook();

  test("goes from the course page through the trace, the playground and the editor to its answer", async () => {
    const own = web.read(TOOL);
    await goTo("#/step/1");
    await page.locator('.stepper [data-tone="good"]').waitFor();
    await goTo("#/");
    await page.locator(".drills summary").click();
    await link(/^1e /).click();
    await shows("An error occurred while running the tool");
    await link("Open the trace").click();
    await shows("as reported");
    await link("Playground").click();
    await page.getByLabel("Message", { exact: true }).fill("Is the API working?");
    await button("Send").click();
    await page.locator(".exchange .reply", { hasText: "An error occurred" }).waitFor();
    await link(/^Complaint/).click();

    await button("Check").click();
    await shows("so they are not shown");
    await button(/^Take a hint/).click();
    await shows("Hint 1.");
    await expectAccessible();
    await editorShows("parse(response.json())");
    const file = join(dir, "practice/1e", TOOL);
    await editor().fill(
      readFileSync(file, "utf8").replace("(response.json", "(await response.json"),
    );
    await button("Replay").click();
    await shows("status: operational");
    await button("Check").click();
    await shows("solved with 1 hint");
    await expectAccessible();
    expect(web.read(TOOL)).toBe(own);

    await link("Choose another drill").click();
    await shows(/1 of \d+ solved/);
  });
});
