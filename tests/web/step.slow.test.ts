import { describe, expect, onTestFinished, test } from "vitest";
import { currentCourse, stepById } from "../../grader/course/course.ts";
import { readFiles } from "../../grader/files.ts";
import { referenceOf } from "../lessons/stage-references.ts";
import { solved } from "../loop/project.ts";
import { WITHOUT_BROWSER } from "../support/browser.ts";
import { runCli } from "../support/cli.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";
import {
  button,
  dir,
  edit,
  editor,
  expectAccessible,
  GUARDRAIL,
  goTo,
  link,
  MARKUP,
  onDisk,
  PATIENCE,
  page,
  shows,
  useWorkbook,
  web,
} from "./page.ts";
import { startWeb } from "./support.ts";

describe.skipIf(WITHOUT_BROWSER[0])("a step", () => {
  useWorkbook({ [GUARDRAIL]: [["runInParallel: false", "runInParallel: true"]] });

  test("is reached from the course, and reload and Back work", async () => {
    await shows("Continue step 1");
    expect(await page.locator(".steps li").count()).toBe(currentCourse().steps.length);
    await expectAccessible();
    await link(/Blocking guardrail.*min/).click();
    await page.reload();
    await page.getByRole("heading", { level: 1, name: /Step 4/ }).waitFor();
    await page.goBack();
    await shows("The desk, step by step");
    await page.goForward();
  });

  test("shows a failure, its hints, its line and its trace", async () => {
    const failure = page.locator(".checks details[open]");
    await failure.getByRole("link", { name: /^Open the trace/ }).waitFor();
    expect(await failure.innerText()).toMatch(/Expected.*Happened.*guardrail\.ts:\d+.*Triage.*←/s);
    await failure.getByRole("button", { name: "Hint" }).dblclick({ delay: 50 });
    await shows("Hint 1 of");
    await button("Next hint").click();
    await shows("Hint 2 of");
    await failure.getByRole("link", { name: /guardrail\.ts:\d+/ }).click();
    expect(await page.locator(".failed-line").first().textContent()).toContain(
      "supportScopeGuardrail",
    );
    await expectAccessible();
    expect(await failure.locator(".hints p").count()).toBe(2);
    await link(/^Open the trace at call/)
      .first()
      .click();
    await page.getByRole("tab", { name: /at fault/, selected: true }).waitFor();
    await page.goBack();
  });

  test.skipIf(process.platform === "win32")(
    "opens a line in the learner's own editor",
    async () => {
      await button("Open in your editor").first().click();
      await expect
        .poll(() => String(readFiles(dir, "opened").get("opened")), PATIENCE)
        .toMatch(/guardrail\.ts,\d+/);
    },
  );

  test("is fixed from the keyboard, and then passes", async () => {
    await editor().getByText("runInParallel").click();
    for (const key of ["End", ...Array(5).fill("Backspace")]) await page.keyboard.press(key);
    await page.keyboard.insertText("false,");
    await page.keyboard.press("ControlOrMeta+s");
    await shows("Step 4 passes.");
    expect(web.read(GUARDRAIL)).toContain("  runInParallel: false,\n");
    for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    expect(await page.locator(":focus").getAttribute("aria-label")).toBe("Height of the editor");
  });

  test("is copied by Start, and its solution is shown only when asked twice", async () => {
    await link("Recap").click();
    await link(/^Step 5: Tracing$/)
      .last()
      .click();
    await button("Start").click();
    await onDisk("05-tracing/handle-message.ts").toContain("supportScopeGuardrail");
    await link("Solution").click();
    await button("Show it anyway").click();
    await page
      .getByRole("textbox", { name: "The solution: 05-tracing/handle-message.ts" })
      .waitFor();
    await expectAccessible();
  });

  test("leads through its stages, with examples that run and questions that wait", async () => {
    const tab = (stage) => link(new RegExp(`^Stage 2\\.${stage}:`));
    const question = page.locator(".question").first();
    await runCli(["reset", "2"], { cwd: dir });
    await goTo("#/step/2");
    await shows("Not started");
    expect(await page.locator(".lesson article").innerText()).not.toMatch(/turns:|<details|Recap/);
    await button("Run example").first().click();
    await link("Open its trace").click();
    await shows("get_bill");
    await link("Back to the lesson").click();
    await shows("It printed");

    edit(referenceOf(stepById("02-context"), 1));
    await shows("Stage 1 passes.");
    await page.locator(".next-move").getByRole("link", { name: /^Next/ }).click();
    await shows("Stage 2 of");
    await shows("Do the task under");
    expect(await page.locator(".work :is([data-icon=failed], .failed-line)").count()).toBe(0);

    await page.locator(".checks summary").first().click();
    await button("Hint").first().click();
    await shows("Hint 1 of");
    await goTo("#/step/4.2");
    expect(await question.getByRole("button", { name: "Show the answer" }).isDisabled()).toBe(true);
    expect(await question.innerText()).not.toContain("ModelBehaviorError");
    await question.getByRole("radio").first().check();
    await button("Show the answer").click();
    await shows("ModelBehaviorError");
    await expectAccessible();

    await goTo("#/step/2");
    await shows("Stage 2 of");
    await shows("Hint 1 of");
    await button("Next hint").waitFor();
    edit({ "02-context/billing-tools.ts": [["listInvoices(", "listAll("]] });
    await shows("Stage 1 does not pass.");
    expect(await tab(1).getAttribute("data-state")).toBe("failed");
    expect(await tab(3).getAttribute("data-state")).toBe("ahead");
    await expectAccessible();
    await link("Go to stage 1").click();
    await shows("listAll");
    edit(solved("02-context"));
  });

  test("keeps a lesson's markup as text, draws its diagram, and fits half a screen", async () => {
    const lesson = `# Mine\n${MARKUP} [a](javascript:f()) ![b](http://img.example/x.png)\n\n\`\`\`mermaid\nflowchart TD\na[One] --> b\n\`\`\`\n\n[Play](../../docs/browser.md#be-the-model)`;
    edit({ "01-one-agent/README.md": lesson });
    await page.setViewportSize({ width: 683, height: 768 });
    await goTo("#/step/1");
    await page.getByRole("img", { name: "Diagram. One to b." }).waitFor();
    expect(await page.locator(".lesson p").first().textContent()).toContain(MARKUP);
    expect(
      await page
        .locator(".lesson article :is(img, script, a):not(.pager a)")
        .evaluateAll((all) => all.map((one) => one.getAttribute("href"))),
    ).toEqual(["#/step/1/model"]);
    await link("Code").click();
    await editor().waitFor();
    expect(await page.evaluate(() => document.getElementById("page").scrollWidth)).toBe(683);
    await page.setViewportSize({ width: 1280, height: 768 });
  });

  test("runs step 1's script", async () => {
    await link("hello-agent.ts").click();
    await button("Run").click();
    await shows(/2 requests, \d+ input tokens/);
  });

  test("a handout serves no solution", async () => {
    const handout = makeTempDir();
    await runCli(["init", handout, "--no-solutions"]);
    const served = await startWeb(handout);
    onTestFinished(() => served.stop().then(() => removeDir(handout)));
    await page.goto(`${served.url}#/step/1`);
    await shows("Not started");
    expect(await link("Solution").count()).toBe(0);
    await page.goto(`${served.url}#/step/1/diff`);
    await shows("has no solutions");
  });
});
