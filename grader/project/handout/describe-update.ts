import { plural } from "../../../fixtures/text.ts";
import manifest from "../../../package.json" with { type: "json" };
import { COPY_FOLDER } from "../../paths.ts";
import { indent, paint } from "../../report/text.ts";
import type { Outcome } from "./plan-update.ts";
import { isInCopy, type Update } from "./update-project.ts";

const UPDATE_A_CLONE = "git fetch origin main && git show FETCH_HEAD:bin/update-clone.js | node -";

const CHANGES: [Outcome, done: string, planned: string][] = [
  ["added", "Added", "Would add"],
  ["updated", "Updated", "Would update"],
  ["removed", "Removed", "Would remove"],
];

/** What an update did and left, and what remains for the learner to do. */
export function describeUpdate(update: Update, { dryRun = false } = {}): string {
  const changes = CHANGES.flatMap(([outcome, done, planned]) =>
    section(dryRun ? planned : done, foldCopy(pathsWith(update, outcome))),
  );
  const heldBack = pathsWith(update, "held-back");
  const headline = changes.length
    ? `${dryRun ? "A dry run of the update" : "Updated"} to workbook ${manifest.version}.`
    : `Nothing to bring in from workbook ${manifest.version}.`;
  return [
    headline,
    ...changes,
    ...section("Left as you edited them", pathsWith(update, "edited")),
    ...section("Left as you edited them, though this release changes them", heldBack),
    ...advice(update, heldBack).map((text) => indent(0, text)),
  ].join("\n\n");
}

function pathsWith({ plan }: Update, outcome: Outcome): string[] {
  return [...plan.keys()].filter((path) => plan.get(path) === outcome);
}

/** The grader's own files are many, and of no interest one by one. */
function foldCopy(paths: string[]): string[] {
  const count = paths.filter(isInCopy).length;
  const others = paths.filter((path) => !isInCopy(path));
  return count > 0 ? [...others, `${COPY_FOLDER}/ (${plural(count, "file")})`] : others;
}

function section(title: string, lines: string[]): string[] {
  if (lines.length === 0) return [];
  return [[paint.bold(title), ...lines.map((line) => `  ${line}`)].join("\n")];
}

function advice({ plan, source, hasRecord, missingPins }: Update, heldBack: string[]): string[] {
  return [
    heldBack.length > 0 &&
      "To get this release's version of a file, move yours away and update again.",
    heldBack.some(isInCopy) &&
      `Do that for those in ${COPY_FOLDER}/: the grader may not work with files of two releases.`,
    missingPins.length > 0 &&
      `This release needs packages that your package.json does not ask for:\n  npx -y pnpm add ${missingPins.map((pin) => `"${pin}"`).join(" ")}`,
    plan.get("package.json") === "updated" &&
      "The packages have changed. pnpm installs them on its next run; with npm, run: npm install",
    source === "other" &&
      !hasRecord &&
      "`init` did not make this project, so only steps/ was looked at. If it is a clone, run this in it:\n  " +
        UPDATE_A_CLONE,
    source === "own" &&
      (hasRecord
        ? "This was the project's own workbook. For a newer release, run `update` from that release: see docs/platforms.md."
        : `This was the clone's own workbook. For a newer release, run:
  ${UPDATE_A_CLONE}`),
  ].filter((text) => text !== false);
}
