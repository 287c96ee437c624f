import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { type Step, stepOfPath } from "../../course/course.ts";
import { pristineFiles } from "../../course/stubs.ts";
import type { Files } from "../../files.ts";
import { Contents } from "./contents.ts";
import type { Entry } from "./entry.ts";
import { candidateRoots, whyNoSteps } from "./find-steps.ts";
import { placeLooseFiles } from "./loose-files.ts";
import { listed, Refusal } from "./refusal.ts";
import { withScratch } from "./scratch.ts";
import { refuseIfTooMuch, takeSteps } from "./take-steps.ts";
import { withoutStandIns } from "./without-stand-ins.ts";

/** What is graded of a submission. */
export interface Work {
  /** By path within steps/. */
  files: Files;
  /** What was decided on the way, for the learner and the instructor to check. */
  remarks: string[];
}

interface Place {
  name: string;
  files: Files;
  upload: number;
}

/** What earns marks among what was handed in. Throws a `Refusal` when nothing can be graded. */
export async function readWork(handedIn: Entry[], assigned: Step[]): Promise<Work> {
  return withoutStandIns(await findWork(handedIn, assigned));
}

/** The steps among what was handed in, as they are. */
export function findWork(handedIn: Entry[], assigned: Step[]): Promise<Work> {
  return withScratch(async (dir) => {
    const contents = new Contents(dir);
    try {
      const entries = await contents.unwrap(handedIn);
      const roots = candidateRoots(entries);
      return roots.length > 0
        ? await readFolders(entries, roots, assigned)
        : await readLoose(entries, assigned);
    } finally {
      contents.close();
    }
  });
}

/** Changes when any file does, however it was wrapped. */
export function digestOfFiles(files: Files): string {
  const hash = createHash("sha256");
  for (const [path, bytes] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    hash.update(JSON.stringify([path, bytes.length])).update(bytes);
  }
  return hash.digest("hex");
}

async function readFolders(entries: Entry[], roots: string[], assigned: Step[]): Promise<Work> {
  const places: Place[] = [];
  const everything: Entry[] = [];
  for (const root of roots) {
    const taken = await takeSteps(entries, root);
    everything.push(...taken);
    refuseIfTooMuch(everything);
    const upload = taken[0]?.upload ?? 0;
    places.push({ name: root || "the top level", files: await readAll(taken), upload });
  }
  const work = choose(places);

  // A file that was uploaded after the archive is a later attempt at that file.
  const newest = Math.max(...places.map(({ upload }) => upload));
  const later = entries.filter(({ upload = 0, path }) => upload > newest && !path.includes("/"));
  const corrected = await readPlaced(later, assigned);
  return {
    files: new Map([...work.files, ...corrected.files]),
    remarks: [...work.remarks, ...corrected.remarks],
  };
}

/** Places that agree wherever they overlap are one piece of work. Others are never guessed between. */
function choose(places: Place[]): Work {
  const [latest, next] = places.toSorted((a, b) => b.upload - a.upload) as [Place, Place?];
  const files: Files = new Map(places.flatMap(({ files }) => [...files]));
  const agrees = (place: Place): boolean =>
    [...place.files].every(([path, bytes]) => files.get(path)?.equals(bytes));
  if (!next || places.every(agrees)) return { files, remarks: [] };
  if (latest.upload > next.upload) {
    return { files: latest.files, remarks: [`The latest upload was marked: ${latest.name}`] };
  }
  throw new Refusal(
    "ambiguous",
    `There are steps that differ in ${places.length} places: ${listed(places.map(({ name }) => name))}. Keep the one that should be marked, and remove the rest.`,
  );
}

async function readLoose(entries: Entry[], assigned: Step[]): Promise<Work> {
  const { files, remarks } = await readPlaced(entries, assigned);
  if (files.size === 0) throw whyNoSteps(entries);
  // A learner hands in the files that they changed. The step's others are as they were handed out.
  const steps = new Set([...files.keys()].flatMap((path) => stepOfPath(path) ?? []));
  for (const [path, text] of [...steps].flatMap((step) => [...pristineFiles(step)])) {
    const isThere = files.has(path) || files.has(path.replace(/\.ts$/, ".js"));
    if (!isThere) files.set(path, Buffer.from(text));
  }
  return { files, remarks };
}

async function readPlaced(entries: Entry[], assigned: Step[]): Promise<Work> {
  const placed = placeLooseFiles(entries, assigned).map(({ entry, path }) => ({ ...entry, path }));
  refuseIfTooMuch(placed);
  const remark = `Files that came without a folder were marked as ${listed(placed.map(({ path }) => path))}.`;
  return { files: await readAll(placed), remarks: placed.length > 0 ? [remark] : [] };
}

async function readAll(entries: Entry[]): Promise<Files> {
  const files: Files = new Map();
  for (const { path, read } of entries) {
    if (files.has(path)) throw new Refusal("refused", `${path.slice(0, 200)} is there twice.`);
    files.set(path, await buffer(read()));
  }
  return files;
}
