// Tells the runner which of the module's files a learner's code reads, and which it writes.
import fs from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { digestAt } from "../files.ts";
import { pathWithin } from "../protocol/module-view.ts";
import type { FileWatcher } from "../protocol/modules.ts";

const READING = /^(access|exists|l?stat|open|opendir|readdir|readFile|createReadStream)(Sync)?$/;
const WRITING = /^(appendFile|writeFile|createWriteStream|mkdir|rm|unlink|truncate)(Sync)?$/;
/** These write to their second path. */
const COPYING = /^(copyFile|cp|rename)(Sync)?$/;

/** `rootOf` gives the module's folder, once that is known. */
export function watchFileUse(rootOf: () => string | undefined, watcher: FileWatcher): void {
  const [read, written] = [new Set<string>(), new Set<string>()];
  let isNoting = false;

  const note = (target: unknown, isWrite: boolean): void => {
    const root = rootOf();
    const given =
      target instanceof URL && target.protocol === "file:" ? fileURLToPath(target) : target;
    if (!root || isNoting || typeof given !== "string") return;
    const file = resolve(given);
    const path = pathWithin(root, file);
    if (path === undefined || written.has(file) || (!isWrite && read.has(file))) return;
    (isWrite ? written : read).add(file);
    // Taken before the read, so that a save in between makes the verdict stale, and never current.
    isNoting = true;
    const digest = isWrite ? undefined : digestAt(file);
    isNoting = false;
    watcher.fileUsed(path, digest);
    // A new file changes its folder's listing.
    if (isWrite) note(dirname(file), true);
  };

  for (const owner of [fs, fs.promises]) {
    for (const name of Object.keys(owner).filter((key) =>
      [READING, WRITING, COPYING].some((kind) => kind.test(key)),
    )) {
      const isWrite = (flags: unknown): boolean =>
        WRITING.test(name) || (/^open(Sync)?$/.test(name) && /^[wa]|\+/.test(String(flags)));
      const apply = (real: () => unknown, self: unknown, args: unknown[]): unknown => {
        note(args[0], isWrite(args[1]));
        if (COPYING.test(name)) note(args[1], true);
        return Reflect.apply(real, self, args);
      };
      Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
    }
  }
}
