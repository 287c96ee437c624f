import { posix } from "node:path";
import { text } from "node:stream/consumers";
import { COPY_FOLDER, STAND_INS_FOLDER } from "../../paths.ts";
import { type Entry, entriesIn, isOtherArchive, isZip } from "./entry.ts";
import { refuseOver } from "./limits.ts";
import { Refusal } from "./refusal.ts";

const ANSWERS = new RegExp(`^(${COPY_FOLDER}/)?(solutions|${STAND_INS_FOLDER})/`, "i");
const WORKBOOK = new RegExp(`^(${COPY_FOLDER}/)?(grader|fixtures)/`, "i");
const CHECKS = new RegExp(`^(${COPY_FOLDER}/)?grader/checks/`, "i");

/** The files to grade, by their paths within the module. A link becomes a copy of its target. */
export async function takeSteps(entries: Entry[], root: string): Promise<Entry[]> {
  const all = entriesIn(root, entries);
  // Elsewhere, a folder called fixtures or grader holds helpers of the learner's own.
  const isAmidWorkbook = all.some(({ path }) => CHECKS.test(path));
  const inside = all
    .filter(({ path }) => !ANSWERS.test(path) && !(isAmidWorkbook && WORKBOOK.test(path)))
    .filter(({ path }) => !isZip(path) && !isOtherArchive(path));
  refuseIfTooMuch(inside);

  const files = inside.filter(({ isLink }) => !isLink);
  const taken = [...files];
  for (const link of inside.filter(({ isLink }) => isLink)) {
    taken.push(...(await copiesFor(link, files)));
    refuseIfTooMuch(taken);
  }
  return taken;
}

async function copiesFor(link: Entry, files: Entry[]): Promise<Entry[]> {
  const written = (await text(link.read())).replaceAll("\\", "/");
  const target = posix.join(posix.dirname(link.path), written, "/");
  const copies = files
    .filter(({ path }) => `${path}/`.startsWith(target))
    .map((file) => ({ ...file, path: link.path + file.path.slice(target.length - 1) }));
  if (copies.length > 0 && !posix.isAbsolute(written)) return copies;
  throw new Refusal(
    "refused",
    `${link.path} is a link to ${written.slice(0, 200)}, which is not among the steps' own files. Put the file itself there.`,
  );
}

export function refuseIfTooMuch(entries: Entry[]): void {
  refuseOver("takenFiles", entries.length);
  refuseOver(
    "takenBytes",
    entries.reduce((sum, { size }) => sum + size, 0),
  );
}
