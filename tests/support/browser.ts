import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

const executablePath =
  process.env.CHROMIUM_PATH ||
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => NAMES.map((name) => join(dir, name)))
    .find(existsSync);

/** For `context.skip(...WITHOUT_BROWSER)`, so that a skipped test says why. */
export const WITHOUT_BROWSER = [
  !executablePath,
  "There is no chromium on PATH, and CHROMIUM_PATH is not set.",
] as const;

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath });
}
