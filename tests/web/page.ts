// One page in Chromium, against the real server, for all the tests of a file.
import fs from "node:fs";
import { join } from "node:path";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { solved } from "../loop/project.ts";
import { launchBrowser, seriousFindings } from "../support/browser.ts";
import {
  applyEdits,
  type Edits,
  makeTempDir,
  removeDir,
  writeSubmission,
} from "../support/submission.ts";
import { startWeb, type Web } from "./support.ts";

export const GUARDRAIL = "04-guardrail/guardrail.ts";
export const TOOL = "01-one-agent/status-tool.ts";
export const MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
export const PATIENCE = { timeout: 90_000 };

export let dir: string;
let context: BrowserContext;
export let web: Web;
export let page: Page;

export const edit = (edits: Edits) => applyEdits(join(dir, "steps"), edits);
export async function newPage(hash: string, url = web.url) {
  const opened = await context.newPage();
  await opened.goto(url + hash);
  return opened;
}
export const goTo = (hash: string) => page.goto(web.url + hash);
export const button = (name: string | RegExp, on = page) =>
  on.getByRole("button", { name, exact: true });
export const link = (name: string | RegExp) => page.getByRole("link", { name, exact: true });
export const shows = (text: string | RegExp, on = page) =>
  on.getByText(text).filter({ visible: true }).first().waitFor();
export const editor = (on = page) => on.getByRole("textbox", { name: /^Editor/ });
export const editorShows = (text: string, on = page) =>
  editor(on).getByText(text).first().waitFor();
export const onDisk = (path: string) => expect.poll(() => web.read(path), PATIENCE);

export async function typeAtTop(text: string, on = page) {
  await editor(on).press("ControlOrMeta+Home");
  await on.keyboard.insertText(text);
}

export async function expectAccessible() {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await seriousFindings(page)).toEqual([]);
  }
}

export async function reopenPage(hash: string) {
  await page.close();
  page = await newPage(hash);
}

export async function restartServer() {
  web = await startWeb(dir, []);
}

/** Opens the course page of a project whose first four steps are solved, and then edited. */
export function useWorkbook(edits: Edits = {}) {
  const complaints: string[] = [];
  let browser: Browser;
  beforeAll(async () => {
    dir = makeTempDir();
    const answers = solved("01-one-agent", "02-context", "03-triage", "04-guardrail");
    writeSubmission(join(dir, "steps"), answers, "stubs");
    edit(edits);
    const ownEditor = join(dir, "editor.mjs");
    fs.writeFileSync(
      ownEditor,
      '#!/usr/bin/env node\n(await import("node:fs")).writeFileSync("opened", String(process.argv.slice(2)));',
      { mode: 0o755 },
    );
    [browser, web] = await Promise.all([
      launchBrowser(),
      startWeb(dir, [], { env: { LAUNCH_EDITOR: ownEditor } }),
    ]);
    context = await browser.newContext({
      viewport: { width: 1280, height: 768 },
      reducedMotion: "reduce",
    });
    context.setDefaultTimeout(PATIENCE.timeout);
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("request", (request) => {
      if (!/^(data:|http:\/\/127\.0\.0\.1:\d+\/\?token=)/.test(request.url()))
        complaints.push(request.url());
    });
    page = await newPage("");
  });
  afterEach(() => expect(complaints.splice(0)).toEqual([]));
  afterAll(async () => {
    await Promise.all([browser?.close(), web?.stop()]);
    removeDir(dir);
  });
}
