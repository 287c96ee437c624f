import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ALL_STEPS, folderOf } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { pathWithin } from "../../protocol/module-view.ts";
import { isResultsFolder } from "./results-folder.ts";
import { isLitter, isOtherArchive, isZip } from "./submission/entry.ts";

/** Leaves room for a suffix within the 255 bytes that a file's name may have. */
const MAX_NAME_BYTES = 200;
const byName = new Intl.Collator("en", { numeric: true }).compare;

export interface Submission {
  /** Names its row and its reports. No two differ only by letter case. */
  name: string;
  /** Its name in the class's folder. */
  source: string;
  path: string;
  /** Another submission that would have had the same name. */
  namesake?: string;
}

export interface Roster {
  submissions: Submission[];
  /** What else lies in the class's folder: other files, and other runs' results. */
  strays: string[];
}

/** Each folder or archive directly in `dir` is a submission, unless it holds our own results. */
export function readRoster(dir: string, outDir: string): Roster {
  if (!statSync(dir).isDirectory()) {
    throw new UsageError(`${dir} is not a folder. Unpack a platform's download first.`);
  }
  if (ALL_STEPS.some((step) => existsSync(join(dir, folderOf(step))))) {
    throw new UsageError(
      `${dir} is one learner's steps. Name the folder that holds a folder or zip for each learner, or use: pnpm grade --submission PATH`,
    );
  }
  const names = readdirSync(dir)
    .filter((name) => !isLitter(name) && !leadsOnlyTo(join(dir, name), outDir))
    .sort()
    .sort(byName);
  const strays = names.filter((name) =>
    isFile(join(dir, name)) ? !isArchive(name) : isResultsFolder(join(dir, name)),
  );
  const sources = names.filter((name) => !strays.includes(name));
  if (sources.length === 0) {
    throw new UsageError(`There is no submission in ${dir}. Each is a folder or a .zip in it.`);
  }
  return { submissions: nameEach(dir, sources), strays: strays.map(printable) };
}

/** Whether a folder is `outDir`, or is there just to hold it. */
function leadsOnlyTo(dir: string, outDir: string): boolean {
  const below = pathWithin(dir, outDir);
  if (!below) return below === "";
  const others = readdirSync(dir).filter((name) => !isLitter(name));
  return others.every(
    (name) => leadsOnlyTo(join(dir, name), outDir) || isResultsFolder(join(dir, name)),
  );
}

function nameEach(dir: string, sources: string[]): Submission[] {
  const wanted = sources.map((source) => {
    const path = join(dir, source);
    const stem = isFile(path) ? source.replace(/(\.tar)?\.[^.]+$/i, "") : source;
    return { name: shortened(printable(stem)), source: printable(source), path };
  });
  // On Windows and macOS, reports whose names differ only by case would be one file.
  const taken = new Set(wanted.map(({ name }) => name.toLowerCase()));
  const submissions = wanted.map((own): Submission => {
    const alike = wanted.filter(({ name }) => name.toLowerCase() === own.name.toLowerCase());
    const namesake = alike.find((other) => other !== own)?.source;
    if (alike[0] === own) return { ...own, namesake };
    let count = 2;
    while (taken.has(`${own.name} (${count})`.toLowerCase())) count++;
    const name = `${own.name} (${count})`;
    taken.add(name.toLowerCase());
    return { ...own, name, namesake };
  });
  return submissions.sort((a, b) => byName(a.name, b.name));
}

/** macOS keeps an accent apart from its letter, and a spreadsheet's lookups would miss that. */
function printable(name: string): string {
  return name.normalize("NFC").replace(/\p{Cc}/gu, " ");
}

function shortened(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES));
  return name.slice(0, read);
}

/** One that we cannot unpack is somebody's work all the same, and gets a row that says so. */
function isArchive(name: string): boolean {
  return isZip(name) || isOtherArchive(name);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
