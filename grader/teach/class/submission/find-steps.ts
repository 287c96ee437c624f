// Decides, from paths alone, where the steps lie in whatever was handed in.
import { ALL_STEPS, folderOf } from "../../../course/course.ts";
import { STAND_INS_FOLDER } from "../../../paths.ts";
import { type Entry, isOtherArchive } from "./entry.ts";
import { Refusal } from "./refusal.ts";

const CODE = /\.m?[jt]s$/i;
/** Parts of a project that are laid out like steps/, and are not the learner's answers. */
const NOT_ANSWERS = new RegExp(
  `(^|/)((solutions|${STAND_INS_FOLDER})/$|(grader|fixtures|tests|dist)/)`,
  "i",
);
const NAMES_SHOWN = 4;

/** The folders that could be the learner's steps: each is "" or ends in a slash. */
export function candidateRoots(entries: Entry[]): string[] {
  return rootsOfSteps(entries).filter((root) => !NOT_ANSWERS.test(root));
}

/** The one folder that holds the learner's steps. Anything else is refused, never guessed at. */
export function findStepsRoot(entries: Entry[]): string {
  const [root, ...others] = candidateRoots(entries);
  if (root === undefined) throw whyNoSteps(entries);
  if (others.length === 0) return root;
  const places = [root, ...others].map((place) => place || "the top level");
  throw new Refusal(
    "ambiguous",
    `There are steps in ${places.length} places: ${listed(places)}. Keep the one that should be marked, and remove the rest.`,
  );
}

function rootsOfSteps(entries: Entry[]): string[] {
  const roots = entries.filter(({ path, isLink }) => isLink || CODE.test(path)).map(rootOf);
  return [...new Set(roots)].filter((root) => root !== undefined).sort();
}

/** A step's folder in the wrong letter case counts, so that the loader gets to explain it. */
function rootOf({ path }: Entry): string | undefined {
  const parts = path.split("/");
  const depth = parts.findIndex((_, index) => {
    const rest = `${parts.slice(index).join("/")}/`.toLowerCase();
    return ALL_STEPS.some((step) => rest.startsWith(`${folderOf(step)}/`));
  });
  return depth < 0 ? undefined : [...parts.slice(0, depth), ""].join("/");
}

function whyNoSteps(entries: Entry[]): Refusal {
  if (entries.length === 0) return new Refusal("empty", "The submission is empty.");
  const archive = entries.find(({ path }) => isOtherArchive(path));
  if (archive) return new Refusal("unreadable", `${archive.path} is not a zip. Hand in a .zip.`);
  const link = entries.find(({ path, isLink }) => isLink && /(^|\/)steps$/.test(path));
  if (link) return new Refusal("refused", `${link.path} is a link. Hand in the folder itself.`);

  const neverMarked = rootsOfSteps(entries);
  const found =
    neverMarked.length > 0
      ? `The only steps are in ${listed(neverMarked)}, and those are never marked.`
      : `No step's folder with code in it was found among ${listed(entries.map(({ path }) => path))}.`;
  return new Refusal("empty", `${found} Hand in steps/, with 01-one-agent and the rest inside.`);
}

function listed(names: string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  const shown = names.slice(0, NAMES_SHOWN).map((name) => name.slice(0, 200));
  return shown.join(", ") + more;
}
