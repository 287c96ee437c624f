// The editor and its files, in Chromium. The tests go on from each other.
import fs from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { WITHOUT_BROWSER } from "../support/browser.ts";
import {
  button,
  dir,
  edit,
  editor,
  editorShows,
  expectAccessible,
  GUARDRAIL,
  goTo,
  newPage,
  onDisk,
  page,
  reopenPage,
  restartServer,
  shows,
  TOOL,
  typeAtTop,
  useWorkbook,
  web,
} from "./page.ts";

describe.skipIf(WITHOUT_BROWSER[0])("the editor", () => {
  useWorkbook();

  describe("a step", () => {
    beforeAll(() => goTo("#/step/4"));

    test("takes a new file, with completions, type errors and hover from the SDK's types", async () => {
      await button("Add a file").click();
      await page.getByRole("dialog").getByRole("textbox").fill("helper.ts");
      await page.keyboard.press("Enter");
      await page.getByRole("textbox", { name: /helper\.ts/ }).pressSequentially("new MemorySess");
      await page.getByRole("option", { name: /^MemorySession ?@openai\/agents$/ }).click();
      await editorShows("import");
      await page.keyboard.insertText("({ sessionId: 7 });");
      await page.locator(".cm-lintRange-error", { hasText: "sessionId" }).waitFor();
      await editor().getByText("MemorySession", { exact: true }).last().hover();
      await page.locator(".documentation", { hasText: "MemorySession" }).waitFor();
      await button("Save").click();
      await shows("1 type error");
      await shows("Step 4 passes.");
      await button("Delete this file").click();
      await button("Delete").click();
      await shows("A copy is kept in");
      expect(fs.existsSync(join(dir, "steps/04-guardrail/helper.ts"))).toBe(false);
    });

    test("is reset with its unsaved text, and brought back", async () => {
      await typeAtTop("// not saved\n");
      await button("Reset").click();
      await page.getByRole("dialog").getByRole("button", { name: "Reset" }).click();
      await editorShows("TODO");
      await shows("Not started");
      await button("Undo").click();
      await onDisk(GUARDRAIL).toMatch(/^\/\/ not saved\n.*runInParallel: false/s);
      await shows("Step 4 passes.");
    });
  });

  describe("no work is lost", () => {
    const here = `#/step/1/code?name=${TOOL}`;
    const setAside = () => [...readFiles(join(dir, ".workbook/set-aside")).values()].join();

    test("by a reload, or a closed tab", async () => {
      await goTo(here);
      await typeAtTop("// one\n");
      await page.reload();
      await editorShows("// one");
      await typeAtTop("// two\n");
      await reopenPage(here);
      await editorShows("// two");
      expect(web.read(TOOL)).not.toContain("// one");
    });

    test("by a killed server, which the page joins again", async () => {
      await web.stop("SIGKILL");
      await shows("The connection is lost");
      await typeAtTop("// three\n");
      await button("Save").click();
      await shows("cannot be reached");
      await restartServer();
      await page.getByText("The connection is lost").waitFor({ state: "hidden" });
      await button("Save").click();
      await onDisk(TOOL).toMatch(/^\/\/ three\n\/\/ two\n\/\/ one\nimport/);
    });

    test("by a change on disk, which shows at once unless there is unsaved text", async () => {
      await page.getByRole("img", { name: "unsaved" }).waitFor({ state: "hidden" });
      edit({ [TOOL]: [["// three", "// from outside"]] });
      await editorShows("// from outside");
      await typeAtTop("// mine\n");
      edit({ [TOOL]: [["// two", "// theirs"]] });
      await shows("This file was changed elsewhere");
      await button("Save").click();
      await shows("it has two versions");
      await expectAccessible();
      await button("Keep mine").click();
      await onDisk(TOOL).toMatch(/^\/\/ mine\n\/\/ from outside\n\/\/ two/);
      expect(setAside()).toContain("// theirs");
    });

    test("by a save in another tab", async () => {
      const second = await newPage(here);
      await typeAtTop("// second tab\n", second);
      await typeAtTop("// first tab\n");
      await button("Save", second).click();
      await button("Take this one").click();
      await editorShows("// second tab");
      expect(setAside()).toContain("// first tab");
      await second.close();
    });
  });
});
