import { statSync } from "node:fs";
import { currentCourse, folderOf } from "../../../course/course.ts";
import { UsageError } from "../../../errors.ts";
import { isOtherArchive, isZip } from "../../submission/entry.ts";
import { Refusal } from "../../submission/refusal.ts";
import { byName, groupBy, printable, uniqueNames } from "../names/names.ts";
import { readBlackboard } from "./blackboard.ts";
import { readBrightspace } from "./brightspace.ts";
import { readCanvas } from "./canvas.ts";
import type { HandIn, Item, Known, Platform, Reading, Sender } from "./hand-in.ts";
import { openTop, type Top } from "./items.ts";
import { readMoodle } from "./moodle.ts";

/** Canvas is last, because its names are the least distinct. */
const READERS: Record<Platform, (items: Item[], known: Known) => Reading | Promise<Reading>> = {
  moodle: readMoodle,
  blackboard: readBlackboard,
  brightspace: readBrightspace,
  canvas: asCanvas,
};
const PLATFORMS = Object.keys(READERS) as Platform[];

export interface Download {
  handIns: HandIn[];
  /** What else lies in it: other files, and other runs' results. */
  strays: string[];
  /** Nothing in a zip can be read afterwards. */
  close(): void;
}

/** Reads a platform's bulk download, or a folder with a folder or zip for each learner. */
export async function openDownload(path: string, outDir: string, known: Known): Promise<Download> {
  const top = await openTop(path, outDir).catch((error) => {
    throw error instanceof Refusal ? new UsageError(error.message) : error;
  });
  try {
    const isZipped = !statSync(path).isDirectory();
    if (holdsSteps(top) || (isZipped && holdsProject(top))) {
      throw new UsageError(
        `${path} is one learner's steps. Name the folder that holds a folder or zip for each learner, or use: pnpm grade --submission PATH`,
      );
    }
    const found = await readTop(await unwrapped(top, isZipped, known), known);
    if (found.handIns.length > 0) return { ...found, close: top.close };
    throw new UsageError(
      `There is no submission in ${path}. It must be a download from Canvas, Moodle, Blackboard or Brightspace, or hold a folder or .zip for each learner.`,
    );
  } catch (error) {
    top.close();
    throw error;
  }
}

/** Who a file is from, if a platform named it. */
export async function senderOf(name: string): Promise<Sender | undefined> {
  const item = { name, isFolder: false, list: async () => [] };
  const { handIns } = await readTop({ items: [item], results: [] }, {});
  return handIns.find(({ sender }) => sender.platform)?.sender;
}

async function readTop(top: Omit<Top, "enter">, known: Known): Promise<Omit<Download, "close">> {
  const items = top.items
    .map((item) => ({ ...item, name: printable(item.name) }))
    .sort((a, b) => byName(a.name, b.name) || (a.name < b.name ? -1 : 1));
  const read: Reading = { handIns: [], others: items };
  // The learner chooses the end of a name, which may look like another platform's.
  for (const platform of new Set([known.platform ?? "moodle", ...PLATFORMS])) {
    if (platform === "canvas" && read.handIns.length > 0) continue;
    const { handIns, others } = await READERS[platform](read.others, known);
    read.handIns.push(...handIns);
    read.others = others;
  }
  const strays = read.others.filter((item) => !isWork(item)).map(({ name }) => name);
  return {
    handIns: [...read.handIns, ...namedAfterOwners(read.others.filter(isWork))],
    strays: [...strays, ...top.results.map(printable)],
  };
}

/** An archive that we cannot unpack is somebody's work all the same, and gets a row that says so. */
function isWork({ name, isFolder }: Item): boolean {
  return isFolder || isZip(name) || isOtherArchive(name);
}

/** Ordinary names can look like Canvas's. Where most of a class's names do not, none is. */
function asCanvas(items: Item[], known: Known): Reading {
  const reading = readCanvas(items, known);
  const isOutnumbered = reading.others.filter(isWork).length > reading.handIns.length;
  return isOutnumbered && known.platform !== "canvas" ? { handIns: [], others: items } : reading;
}

function namedAfterOwners(items: Item[]): HandIn[] {
  const stems = items.map(({ name, isFolder }) =>
    isFolder ? name : name.replace(/(\.tar)?\.[^.]+$/i, ""),
  );
  const names = uniqueNames(stems);
  const alike = groupBy(items.keys(), (index) => stems[index]?.toLowerCase());
  return items.map((item, index) => {
    const { name: source, list } = item;
    const twin =
      items[alike.get(stems[index]?.toLowerCase())?.find((other) => other !== index) ?? -1];
    const note = twin && `${source} and ${twin.name} have the same name, and each has a row.`;
    return {
      sender: { id: stems[index] ?? "", name: names[index] ?? "", source, note },
      items: [item],
      list,
    };
  });
}

/** Zipping a folder, or unpacking a download, puts one more folder around the submissions. */
async function unwrapped(top: Top, isZipped: boolean, known: Known): Promise<Top> {
  const [only, ...others] = top.items.filter(({ name, isFolder }) => isFolder || isZip(name));
  if (!only?.isFolder || others.length > 0 || (await isFromPlatform(top, known))) return top;
  const inner = await top.enter(only).catch(() => undefined);
  if (!inner) return top;
  const isClass = isZipped && !holdsSteps(inner) && !holdsProject(inner);
  return isClass || (await isFromPlatform(inner, known)) ? inner : top;
}

async function isFromPlatform(top: Top, known: Known): Promise<boolean> {
  return (await readTop(top, known)).handIns.some(({ sender }) => sender.platform);
}

function holdsSteps({ items }: Top): boolean {
  return items.some(({ name }) => currentCourse().steps.some((step) => folderOf(step) === name));
}

function holdsProject({ items }: Top): boolean {
  return items.some(({ name }) => name === "steps");
}
