// The workbook in a browser. Chromium is running already, as a learner's browser would be.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Step } from "../../grader/course/course.ts";
import { launchBrowser } from "../../tests/support/browser.ts";
import { startWeb, type Web } from "../../tests/web/support.ts";
import { megabytesOf, treeOf } from "../processes/process-tree.ts";
import { report, sum } from "./measure.ts";
import { againstBareVitest, forEachStage, PAUSE_MS } from "./stages.ts";

const PASSES = ".verdict[aria-busy=false] .next-move[data-tone=good]";
const SAVES = 200;
const MB = 2 ** 20;

export function benchWeb(project: string, rounds: number): Promise<void> {
  return withPage(async (page) => {
    const timeStart = async (): Promise<number> => {
      await page.goto("about:blank");
      const started = performance.now();
      return withLesson(page, project, "1", async () => (performance.now() - started) / 1000);
    };
    // Builds the page, as the first start after an install does.
    await timeStart();
    const label = "Command to a usable lesson";
    await againstBareVitest({ label, project, rounds, atMost: 1 }, timeStart);
  });
}

export function benchWebStages(steps: Step[], rounds: number): Promise<void> {
  return withPage((page) =>
    forEachStage(steps, ({ project, name }) => {
      const label = `Save to result in the page, stage ${name}`;
      return withLesson(page, project, name, async () => {
        await page.waitForSelector(PASSES);
        await againstBareVitest({ label, project, rounds, atMost: 0.3 }, () => save(page));
      });
    }),
  );
}

export function benchWebSaves(project: string): Promise<void> {
  return withPage((page) =>
    withLesson(page, project, "2.1", async ({ pid }) => {
      const devTools = await page.context().newCDPSession(page);
      for (let saves = 1; saves <= SAVES; saves++) {
        await save(page);
        if (saves % (SAVES / 4) > 0) continue;
        await sleep(PAUSE_MS);
        await devTools.send("HeapProfiler.collectGarbage");
        const heap = (await devTools.send("Runtime.getHeapUsage")).usedSize / MB;
        const [server = 0, ...others] = treeOf(pid).map(megabytesOf);
        const children = `${others.length} children ${sum(others).toFixed(0)} MB`;
        report(
          `web after ${saves} saves`,
          `server ${server.toFixed(0)} MB, ${children}, page ${heap.toFixed(1)} MB`,
        );
      }
    }),
  );
}

async function withPage(work: (page: Page) => Promise<void>): Promise<void> {
  const browser = await launchBrowser();
  await work(await browser.newPage()).finally(() => browser.close());
}

/** Runs the command, and `work` once the step's lesson and its editor are on the screen. */
async function withLesson<Result>(
  page: Page,
  project: string,
  step: string,
  work: (web: Web) => Promise<Result>,
): Promise<Result> {
  const web = await startWeb(project, [step, "--port", "0"]);
  try {
    await page.goto(web.url, { waitUntil: "commit" });
    await page.waitForFunction(
      () => document.querySelector(".lesson h1") && document.querySelector(".cm-content"),
    );
    return await work(web);
  } finally {
    await web.stop();
  }
}

/** Types a line and saves. Gives the seconds, on the page's clock, from the key to the frame with the verdict. */
async function save(page: Page): Promise<number> {
  await page.waitForSelector(PASSES);
  await page.locator(".cm-content").press("ControlOrMeta+Home");
  await page.keyboard.insertText("// saved\n");
  const timing = await page.evaluateHandle(() => {
    const verdict = document.querySelector(".verdict") as Element;
    const seconds = new Promise<number>((resolve) => {
      let pressed = 0;
      addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), {
        capture: true,
        once: true,
      });
      const observer = new MutationObserver(() => {
        if (verdict.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => resolve((performance.now() - pressed) / 1000));
      });
      observer.observe(verdict, { attributeFilter: ["aria-busy"] });
    });
    return { seconds };
  });
  await page.keyboard.press("ControlOrMeta+s");
  return timing.evaluate(({ seconds }) => seconds).finally(() => timing.dispose());
}
