// The two programs that the server starts for the learner: their editor and their browser.
import { setTimeout as sleep } from "node:timers/promises";
import type launchEditor from "launch-editor";
import type * as Open from "open";
import { UsageError } from "../../errors.ts";
import { requirePackage } from "../../require-package.ts";

/** The library says nothing when it succeeds, so a failure is given this long to show. */
const FAILS_WITHIN_MS = 300;

export function openInEditor(file: string, line: number): Promise<void> {
  const failed = new Promise<void>((_, reject) =>
    requirePackage<typeof launchEditor>("launch-editor")(`${file}:${line}`, (_file, cause) => {
      const advice = "Name yours, and start the server again: LAUNCH_EDITOR=code pnpm lab web";
      reject(
        new UsageError(
          `${cause ? `Your editor did not open: ${cause}.` : "No editor was found."}\n${advice}`,
        ),
      );
    }),
  );
  return Promise.race([failed, sleep(FAILS_WITHIN_MS)]);
}

/** The address has been printed too, so a machine with no browser needs no message. */
export async function openInBrowser(url: string): Promise<void> {
  try {
    (await requirePackage<typeof Open>("open").default(url)).on("error", () => {});
  } catch {}
}
