// The top of a download, whether that is a folder or a zip.
import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { pathWithin } from "../../../protocol/module-view.ts";
import type { Entry } from "../../submission/entry.ts";
import { childrenOf, listPath } from "../../submission/list-folder.ts";
import { openZip } from "../../submission/open-zip.ts";
import type { Item } from "./hand-in.ts";

/** Holds what a results folder remembers. */
export const STATE_FOLDER = ".workbook-class";

export interface Top {
  items: Item[];
  /** Folders that hold the results of other runs. */
  results: string[];
  /** The top of one of its folders. */
  enter(item: Item): Promise<Top>;
}

export async function openTop(path: string, outDir: string): Promise<Top & { close(): void }> {
  if (statSync(path).isDirectory()) return { ...(await topOfFolder(path, outDir)), close() {} };
  const { entries, close } = await openZip(Buffer.from(path), basename(path));
  return { ...topOfEntries(entries), close };
}

async function topOfFolder(dir: string, outDir: string): Promise<Top> {
  const items: Item[] = [];
  const results: string[] = [];
  for (const { name, file } of await childrenOf(Buffer.from(dir))) {
    if (await leadsOnlyTo(join(dir, name), outDir)) continue;
    if (isResultsFolder(join(dir, name))) results.push(name);
    else items.push({ name, isFolder: !isFile(file), list: () => listPath(file, name) });
  }
  return { items, results, enter: ({ name }) => topOfFolder(join(dir, name), outDir) };
}

function topOfEntries(entries: Entry[]): Top {
  const below = new Map<string, Entry[]>();
  const items: Item[] = [];
  for (const entry of entries) {
    const [name = "", ...rest] = entry.path.split("/");
    if (rest.length === 0) {
      items.push({ name, isFolder: false, list: async () => [entry] });
      continue;
    }
    const within = below.get(name) ?? [];
    if (within.length === 0) items.push({ name, isFolder: true, list: async () => within });
    within.push({ ...entry, path: rest.join("/") });
    below.set(name, within);
  }
  return { items, results: [], enter: async ({ name }) => topOfEntries(below.get(name) ?? []) };
}

/** Whether a folder is `outDir`, or is there just to hold it. */
async function leadsOnlyTo(dir: string, outDir: string): Promise<boolean> {
  const below = pathWithin(dir, outDir);
  if (!below) return below === "";
  for (const { name } of await childrenOf(Buffer.from(dir))) {
    const child = join(dir, name);
    if (!isResultsFolder(child) && !(await leadsOnlyTo(child, outDir))) return false;
  }
  return true;
}

function isResultsFolder(dir: string): boolean {
  return existsSync(join(dir, STATE_FOLDER));
}

/** What cannot be looked at is taken for a submission, whose row then says why. */
function isFile(file: Buffer): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
