import { statSync } from "node:fs";
import { currentCourse, folderOf } from "../../../course/course.ts";
import { UsageError } from "../../../errors.ts";
import { isOtherArchive, isZip } from "../../submission/entry.ts";
import { Refusal } from "../../submission/refusal.ts";
import { byName, printable, uniqueNames } from "../names.ts";
import { readBlackboard } from "./blackboard.ts";
import { readCanvas } from "./canvas.ts";
import type { HandIn, Item, Sender } from "./hand-in.ts";
import { openTop, type Top } from "./items.ts";
import { readMoodle } from "./moodle.ts";

export interface Download {
  handIns: HandIn[];
  /** What else lies in it: other files, and other runs' results. */
  strays: string[];
  /** Nothing in a zip can be read afterwards. */
  close(): void;
}

interface Setting {
  outDir: string;
  /** The name of the roster's column. */
  assignment?: string;
}

/** Reads a platform's bulk download, or a folder with a folder or zip for each learner. */
export async function openDownload(path: string, setting: Setting): Promise<Download> {
  const top = await openTop(path, setting.outDir).catch((error) => {
    throw error instanceof Refusal ? new UsageError(error.message) : error;
  });
  try {
    const isZipped = !statSync(path).isDirectory();
    if (holdsSteps(top) || (isZipped && holdsProject(top))) {
      throw new UsageError(
        `${path} is one learner's steps. Name the folder that holds a folder or zip for each learner, or use: pnpm grade --submission PATH`,
      );
    }
    const found = await readTop(await unwrapped(top, isZipped), setting);
    if (found.handIns.length > 0) return { ...found, close: top.close };
    throw new UsageError(
      `There is no submission in ${path}. It must be a download from Canvas, Moodle or Blackboard, or hold a folder or .zip for each learner.`,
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

async function readTop(
  top: Omit<Top, "enter">,
  { assignment }: Partial<Setting>,
): Promise<Omit<Download, "close">> {
  const items = top.items
    .map((item) => ({ ...item, name: printable(item.name) }))
    .sort((a, b) => byName(a.name, b.name) || (a.name < b.name ? -1 : 1));
  const moodle = readMoodle(items);
  const blackboard = await readBlackboard(moodle.others, assignment);
  const canvas = readCanvas(blackboard.others);
  // An archive that we cannot unpack is somebody's work all the same, and gets a row that says so.
  const isWork = ({ name, isFolder }: Item): boolean =>
    isFolder || isZip(name) || isOtherArchive(name);
  const strays = canvas.others.filter((item) => !isWork(item)).map(({ name }) => name);
  const plain = namedAfterOwners(canvas.others.filter(isWork));
  return {
    handIns: [...moodle.handIns, ...blackboard.handIns, ...canvas.handIns, ...plain],
    strays: [...strays, ...top.results.map(printable)],
  };
}

function namedAfterOwners(items: Item[]): HandIn[] {
  const stems = items.map(({ name, isFolder }) =>
    isFolder ? name : name.replace(/(\.tar)?\.[^.]+$/i, ""),
  );
  const names = uniqueNames(stems);
  const folded = stems.map((stem) => stem.toLowerCase());
  return items.map(({ name: source, list }, index) => {
    const twin = items.find((_, other) => other !== index && folded[other] === folded[index]);
    const note = twin && `${source} and ${twin.name} have the same name, and each has a row.`;
    return { sender: { id: stems[index] ?? "", name: names[index] ?? "", source, note }, list };
  });
}

/** Zipping a folder, or unpacking a download, puts one more folder around the submissions. */
async function unwrapped(top: Top, isZipped: boolean): Promise<Top> {
  const [only, ...others] = top.items.filter(({ name, isFolder }) => isFolder || isZip(name));
  if (!only?.isFolder || others.length > 0 || (await isFromPlatform(top))) return top;
  const inner = await top.enter(only).catch(() => undefined);
  if (!inner) return top;
  const isClass = isZipped && !holdsSteps(inner) && !holdsProject(inner);
  return isClass || (await isFromPlatform(inner)) ? inner : top;
}

async function isFromPlatform(top: Top): Promise<boolean> {
  return (await readTop(top, {})).handIns.some(({ sender }) => sender.platform);
}

function holdsSteps({ items }: Top): boolean {
  return items.some(({ name }) => currentCourse().steps.some((step) => folderOf(step) === name));
}

function holdsProject({ items }: Top): boolean {
  return items.some(({ name }) => name === "steps");
}
