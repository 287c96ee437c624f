// The editor and its files, in Chromium. The tests go on from each other.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { readFiles } from "../../grader/files.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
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

const tab = (name: string) =>
  page.getByRole("navigation", { name: "Files" }).getByRole("link", { name });

async function replaceAll(text: string) {
  await editor().press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
}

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

    test("keeps a failure's mark on its line through unsaved edits and a change of tab", async () => {
      await goTo("#/step/4.5");
      edit({ [GUARDRAIL]: [["runInParallel: false", "runInParallel: true"]] });
      await tab("guardrail.ts").click();
      const mark = page.locator(".failed-line").first();
      await editorShows("import");
      await page
        .getByRole("link", { name: /guardrail\.ts:\d+/ })
        .first()
        .click();
      const marked = await mark.textContent();
      await typeAtTop("// a\n// b\n");
      await tab("handle-message.ts").click();
      await page
        .getByRole("link", { name: /guardrail\.ts:\d+/ })
        .first()
        .click();
      expect(await mark.textContent()).toBe(marked);
      await page.keyboard.press("Enter");
      expect(await mark.textContent()).toContain(marked.trim());
      await replaceAll(web.read(GUARDRAIL).replace("runInParallel: true", "runInParallel: false"));
      await button("Save").click();
      await shows("Step 4 passes.");
    });

    test("is reset with its unsaved text, and brought back", async () => {
      await typeAtTop("// not saved\n");
      await button("Reset").click();
      await page.getByRole("dialog").getByRole("button", { name: "Reset" }).click();
      await editorShows("TODO");
      await shows("Not started");
      await button("Undo").dblclick();
      await onDisk(GUARDRAIL).toMatch(/^\/\/ not saved\n.*runInParallel: false/s);
      await shows("Step 4 passes.");
    });

    test("asks before it restores a backup", async () => {
      await button("Restore a backup").dblclick();
      await shows("Restore a backup of step 4?");
      await button("Cancel").click();
      expect(web.read(GUARDRAIL)).toContain("// not saved");
    });

    test("is started from unsaved text, and asks before it replaces any", async () => {
      await tab("handle-message.ts").click();
      await page.getByRole("textbox", { name: /handle-message/ }).waitFor();
      await typeAtTop("const unsaved = 4;\n");
      await goTo("#/step/5/code?name=05-tracing/handle-message.ts");
      await page.getByRole("textbox", { name: /05-tracing/ }).waitFor();
      await typeAtTop("const unsaved = 5;\n");
      await button("Start").click();
      await button("Replace").click();
      await editorShows("supportScopeGuardrail");
      expect(web.read("05-tracing/handle-message.ts")).toContain("unsaved = 4");
      expect([...readFiles(join(dir, ".workbook/backups")).values()].join()).toContain(
        "unsaved = 5",
      );
    });

    test("lists the files whose tabs do not fit, and the manual has its pictures", async () => {
      edit(Object.fromEntries([..."abcdef"].map((name) => [`05-tracing/helper-${name}.ts`, ""])));
      await page.getByLabel("All files").selectOption("helper-f.ts");
      await page.getByRole("textbox", { name: /helper-f/ }).waitFor();
      await expectAccessible();
      await goTo("#/docs/browser");
      const picture = page.locator(".manual img").first();
      await expect.poll(() => picture.evaluate((img) => img.naturalWidth)).toBeGreaterThan(0);
    });
  });

  describe("typing", () => {
    const path = "02-context/typed.ts";
    const offered = () => page.getByRole("listbox").getByRole("option").first().waitFor();
    async function expectSaved(text: string | RegExp) {
      await page.keyboard.press("ControlOrMeta+s");
      await (typeof text === "string" ? onDisk(path).toBe(text) : onDisk(path).toMatch(text));
    }
    beforeAll(async () => {
      edit({ [path]: "// empty" });
      await goTo(`#/step/2/code?name=${path}`);
      await editorShows("// empty");
    });

    test("a solution, key by key and with pauses, gives that solution", async () => {
      const solution = String(readFiles(REFERENCE_ROOT, TOOL).get(TOOL));
      await replaceAll("");
      for (const line of `const MAX = 10\n${solution}`.split(/(?<=\n)/)) {
        await page.keyboard.type(line.replace("\n", ""));
        await sleep(/[\w.]\n/.test(line) ? 600 : 0);
        await page.keyboard.press("Enter");
      }
      await expectSaved(`const MAX = 10\n${solution}`);
    });

    test("no key accepts a completion that was not chosen", async () => {
      await replaceAll("");
      for (const key of ["Enter", "Tab", ".", "(", ";", " "]) {
        await page.keyboard.type("Agen");
        await offered();
        await sleep(100);
        await page.keyboard.press(key);
        await page.keyboard.insertText(";\n");
      }
      await expectSaved("Agen\n;\n  Agen;\nAgen.;\nAgen(;\nAgen;;\nAgen ;\n");
    });

    test.each([
      ["MemorySession", "Control+Space"],
      ["MemorySesson", "i", "ArrowDown"],
    ])(
      "one that is chosen in the middle of %s replaces the whole word, and is imported",
      async (word, ...keys) => {
        await replaceAll(`new ${word}();`);
        await page.keyboard.press("Home");
        for (let i = 0; i < "new MemorySess".length; i++) await page.keyboard.press("ArrowRight");
        for (const key of keys) {
          await page.keyboard.press(key);
          await offered();
          await sleep(100);
        }
        await page.keyboard.press("Enter");
        await editorShows("import");
        await expectSaved(/^import { MemorySession } from .*\s+new MemorySession\(\);$/);
      },
    );

    test("Ctrl+S saves on a keyboard without Latin letters", async () => {
      await replaceAll("// привет");
      await editor().dispatchEvent("keydown", { key: "ы", code: "KeyS", ctrlKey: true });
      await onDisk(path).toBe("// привет");
    });

    test("pasted text keeps its indentation", async () => {
      await replaceAll("if (a) {");
      await page.keyboard.press("Enter");
      await editor().evaluate((dom) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "\tb(`\r\n c`);\r\n}");
        dom.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      });
      await expectSaved("if (a) {\n\tb(`\n c`);\n}");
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
      await page.getByText("cannot be reached").waitFor({ state: "hidden" });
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
