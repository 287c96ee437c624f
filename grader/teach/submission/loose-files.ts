// Learners hand in guardrail.ts by itself, and platforms drop the folders. The name tells its step.
import { posix } from "node:path";
import { CORE_STEPS, currentCourse, folderOf, type Step } from "../../course/course.ts";
import { type Entry, isCode, isOtherArchive, isZip } from "./entry.ts";
import { isInStep } from "./find-steps.ts";
import { listed, Refusal } from "./refusal.ts";

/** What a platform or a browser adds to the name of a second copy: "-1" or " (1)". */
const COPY_MARK = /(-\d+| ?\(\d+\))(?=\.\w+$)/;

/** A loose file, and its path within the module. */
export interface Placed {
  entry: Entry;
  path: string;
}

/** Puts each file that a step names in that step, and the files beside them in the same folders. */
export function placeLooseFiles(entries: Entry[], assigned: Step[]): Placed[] {
  const loose = entries.filter(({ path, isLink }) => !isLink && !isInStep(path));
  const named = loose.flatMap((entry) => {
    const owners = ownersOf(nameOf(entry), assigned);
    return owners.length > 0 ? [{ entry, owners }] : [];
  });
  const certain = named.flatMap(({ owners }) => (owners.length === 1 ? owners : []));
  const placed = named.map(({ entry, owners }): Placed => {
    const likely = owners.filter((step) => certain.includes(step));
    // Several files of a name that several steps have may be one for each step, in any order.
    const isOneOfSeveral = named.some(
      (other) => other.entry !== entry && isSame(other.entry, entry),
    );
    const [step, rival] = owners.length > 1 && isOneOfSeveral ? [] : likely;
    if (step && !rival) return { entry, path: `${folderOf(step)}/${nameOf(entry)}` };
    throw new Refusal(
      "ambiguous",
      `${entry.path} is in no step's folder, and could belong to ${listed(owners.map(({ id }) => id))}. Hand in the zip that \`pnpm lab submit\` makes.`,
    );
  });
  const helpers = loose
    .filter((entry) => !named.some((file) => file.entry === entry))
    .filter(({ path }) => !isZip(path) && !isOtherArchive(path));
  return latestOfEach([...placed, ...helpers.flatMap((helper) => placeHelper(helper, placed))]);
}

function nameOf({ path }: Entry): string {
  return posix.basename(path).replace(COPY_MARK, "");
}

function isSame(one: Entry, another: Entry): boolean {
  return nameOf(one) === nameOf(another);
}

/** The assigned steps that have a file of this name, else the course's other steps that do. */
function ownersOf(name: string, assigned: Step[]): Step[] {
  if (!isCode(name)) return [];
  const hasFile = (step: Step): boolean => Object.hasOwn(step.files, name.replace(/\.js$/, ".ts"));
  const groups = [assigned, CORE_STEPS, currentCourse().labs].map((steps) => steps.filter(hasFile));
  return groups.find((steps) => steps.length > 0) ?? [];
}

/** "step-1.ts" may be its own name or a second copy of "step.ts", so it goes in as both. */
function placeHelper(entry: Entry, placed: Placed[]): Placed[] {
  const beside = placed.filter(
    (file) => posix.dirname(file.entry.path) === posix.dirname(entry.path),
  );
  const folders = new Set(beside.map(({ path }) => posix.dirname(path)));
  const names = new Set([posix.basename(entry.path), ...(entry.upload ? [nameOf(entry)] : [])]);
  return [...folders].flatMap((folder) =>
    [...names].map((name) => ({ entry, path: `${folder}/${name}` })),
  );
}

function latestOfEach(placed: Placed[]): Placed[] {
  const latest = new Map<string, Placed>();
  for (const file of placed.toSorted((a, b) => (a.entry.upload ?? 0) - (b.entry.upload ?? 0))) {
    const earlier = latest.get(file.path)?.entry;
    if (earlier && earlier.upload === file.entry.upload) {
      throw new Refusal(
        "ambiguous",
        `${earlier.path} and ${file.entry.path} could both be ${file.path}. Keep the one that should be marked.`,
      );
    }
    latest.set(file.path, file);
  }
  return [...latest.values()];
}
