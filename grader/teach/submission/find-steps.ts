// Decides, from paths alone, where the steps lie in whatever was handed in.
import { currentCourse, folderOf } from "../../course/course.ts";
import { PRACTICE_FOLDER, STAND_INS_FOLDER } from "../../paths.ts";
import { type Entry, isCode, isOtherArchive } from "./entry.ts";
import { listed, Refusal } from "./refusal.ts";

/** Parts of a project that are laid out like steps/, and are not the learner's answers. */
const NOT_ANSWERS = new RegExp(
  `(^|/)((solutions|${STAND_INS_FOLDER})/$|(${PRACTICE_FOLDER}/(\\d[a-z]|exam)|drills/desk)/$|(grader|fixtures|tests|dist)/)`,
  "i",
);

/** The folders that could be the learner's steps: each is "" or ends in a slash. */
export function candidateRoots(entries: Entry[]): string[] {
  const roots = rootsOfSteps(entries).filter((root) => !NOT_ANSWERS.test(root));
  // What lies within steps/, such as steps/old/, is never graded at home either.
  const named = roots.filter((root) => /(^|\/)steps\/$/.test(root));
  return roots.filter((root) => !named.some((outer) => root !== outer && root.startsWith(outer)));
}

/** Whether a path lies in the folder of a step, however deep that is. */
export function isInStep(path: string): boolean {
  return rootOf(path) !== undefined;
}

export function whyNoSteps(entries: Entry[]): Refusal {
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
  return new Refusal("empty", `${found} Hand in the zip that \`pnpm lab submit\` makes.`);
}

function rootsOfSteps(entries: Entry[]): string[] {
  const code = entries.filter(({ path, isLink }) => isLink || isCode(path));
  const roots = new Set(code.map(({ path }) => rootOf(path)));
  return [...roots].filter((root) => root !== undefined).sort();
}

/** A step's folder in the wrong letter case counts, so that the loader gets to explain it. */
function rootOf(path: string): string | undefined {
  const parts = path.split("/");
  const depth = parts.findIndex((_, index) => {
    const rest = `${parts.slice(index).join("/")}/`.toLowerCase();
    return currentCourse().steps.some((step) => rest.startsWith(`${folderOf(step)}/`));
  });
  return depth < 0 ? undefined : [...parts.slice(0, depth), ""].join("/");
}
