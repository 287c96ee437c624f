import { once } from "node:events";
import { basename } from "node:path";
import { watch } from "chokidar";
import { messageOf } from "../../errors.ts";
import { isLitter, type ModuleScan, scanModule } from "../progress/module-scan.ts";
import type { Send, Stop } from "./events.ts";

/** Long enough for an editor to write, or to rename, and too short to be felt. */
const SETTLE_MS = 10;
const POLL_MS = 250;

/**
 * Sends the paths that a save has changed. The system's events only say when to look: editors save
 * in many ways, and comparing two scans gives the same answer for them all.
 */
export async function watchSaves(root: string, poll: boolean, send: Send): Promise<Stop> {
  let known = scanModule(root);
  let timer: NodeJS.Timeout | undefined;
  let poller: NodeJS.Timeout | undefined;
  const look = (): void => {
    const before = known;
    known = scanModule(root);
    const paths = changedPaths(before, known);
    if (paths.length > 0) send({ type: "save", paths });
  };
  const lookSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      look();
    }, SETTLE_MS);
  };
  const startPolling = (): void => {
    poller ??= setInterval(look, POLL_MS);
  };

  const ignored = (path: string): boolean => path !== root && isLitter(basename(path));
  const watcher = poll ? undefined : watch(root, { ignored, ignoreInitial: true });
  if (watcher) {
    // Chokidar drops a change that closely follows another. Its raw events have them all.
    watcher.on("raw", lookSoon).on("all", lookSoon);
    watcher.on("error", (error) => {
      if (!poller) send({ type: "notice", text: `Polling for saves: ${messageOf(error)}` });
      startPolling();
    });
    await once(watcher, "ready").catch(() => {});
  } else {
    startPolling();
  }
  return async () => {
    await watcher?.close();
    clearTimeout(timer);
    clearInterval(poller);
  };
}

function changedPaths(before: ModuleScan, after: ModuleScan): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => {
    const [old, now] = [before.get(path), after.get(path)];
    return old?.digest !== now?.digest || old?.savedAt !== now?.savedAt;
  });
}
