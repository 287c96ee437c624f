import { once } from "node:events";
import { basename } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isOutOfReach, stampsIn } from "../../workspace/stamps.ts";
import type { Send, Stop } from "./events.ts";

/** Long enough for an editor to write, or to rename, and too short to be felt. */
const SETTLE_MS = 10;
const POLL_MS = 250;
/** A system's events stop without a word when the folder is moved, or when it runs out of watches. */
const SAFETY_POLL_MS = 1_000;

/**
 * Sends the paths that have changed, whoever changed them. The system's events only say when to
 * look: editors save in many ways, and comparing two listings gives the same answer for them all.
 */
export async function watchSaves(root: string, poll: boolean, send: Send): Promise<Stop> {
  let known = stampsIn(root) ?? new Map();
  let timer: NodeJS.Timeout | undefined;
  const look = (): boolean => {
    const before = known;
    known = stampsIn(root) ?? before;
    const all = new Set([...before.keys(), ...known.keys()]);
    const paths = [...all].filter((path) => before.get(path) !== known.get(path));
    if (paths.length > 0) send({ type: "save", paths });
    return paths.length > 0;
  };
  const lookSoon = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      look();
    }, SETTLE_MS);
  };

  let watcher = poll ? undefined : listenTo(root, lookSoon);
  const poller = setInterval(
    () => {
      if (timer || !look() || !watcher) return;
      void watcher.close();
      watcher = listenTo(root, lookSoon);
    },
    poll ? POLL_MS : SAFETY_POLL_MS,
  );
  if (watcher) await once(watcher, "ready").catch(() => {});
  return async () => {
    clearInterval(poller);
    await watcher?.close();
    clearTimeout(timer);
  };
}

function listenTo(root: string, onEvent: () => void): FSWatcher {
  const ignored = (path: string): boolean => path !== root && isOutOfReach(basename(path));
  const watcher = watch(root, { ignored, ignoreInitial: true });
  // When the root goes, chokidar adds the folder above it, even after it has been closed. That
  // watch would keep the process alive, and the poller notices a root that comes back.
  watcher.add = () => watcher;
  // Chokidar drops a change that closely follows another. Its raw events have them all.
  return watcher
    .on("raw", onEvent)
    .on("all", onEvent)
    .on("error", () => {});
}
