// Runs that would put wrong marks in upload.csv. Each is refused before anything is recorded.
import { UsageError } from "../../errors.ts";
import type { Scheme } from "../marks/scheme.ts";
import type { Attempt } from "./attempts/attempt.ts";
import type { Sender } from "./download/hand-in.ts";
import { squeezed } from "./names/same-name.ts";
import type { Roster } from "./roster/roster.ts";

const NEXT_ASSIGNMENT = "For another assignment, give --out a new folder.";

export function refuseChanges(changes: string[], outDir: string, isInferred = false): void {
  if (changes.length === 0) return;
  const ifOld = isInferred
    ? "An earlier release made the folder, so give it the same --course and options once more.\n"
    : "";
  throw new UsageError(
    `${outDir} holds the marks of one assignment, and this run would change it:\n${changes.map((change) => `  ${change}\n`).join("")}${ifOld}${NEXT_ASSIGNMENT}\nTo change this one, and keep its attempts and overrides, add --change-assignment.`,
  );
}

/** How the platform's names for the files show that they are not all for this assignment. */
export function downloadChanges(
  senders: Sender[],
  earlier: Attempt[],
  roster: Roster | undefined,
): string[] {
  const known = assignmentsIn(earlier.map(({ sender }) => sender));
  // Without a receipt, Blackboard's name may have the start of a user's name after it.
  const isAlike = (a: string, b: string): boolean =>
    `${a}_`.startsWith(`${b}_`) || `${b}_`.startsWith(`${a}_`);
  const given = assignmentsIn(senders);
  const [usual] = [...known, ...given];
  return given.flatMap((name) => {
    if (known.some((other) => isAlike(name, other))) return [];
    if (usual && !isAlike(name, usual))
      return [`The work so far is for "${usual}", and the download has work for "${name}".`];
    const columns =
      roster?.columns.filter((column) => squeezed(column.name) === squeezed(name)) ?? [];
    const isElsewhere = roster && columns.length > 0 && !columns.includes(roster.column);
    return isElsewhere
      ? [`The download is for "${name}", and the column is "${roster.column.name}".`]
      : [];
  });
}

export function assignmentsIn(senders: Sender[]): string[] {
  return [...new Set(senders.flatMap(({ assignment }) => assignment || []))];
}

export function refuseMismatch(
  senders: Sender[],
  roster: Roster | undefined,
  scheme: Scheme,
): void {
  const platforms = new Set(senders.map(({ platform }) => platform));
  const [first] = platforms;
  if (roster && first && platforms.size === 1 && first !== roster.platform) {
    const ifPlain =
      first === "canvas"
        ? " If its names only look like Canvas's, name each file after its learner's id."
        : "";
    throw new UsageError(
      `The download is from ${first}, and the roster ${roster.source.name} is from ${roster.platform}.${ifPlain}`,
    );
  }
  if (!scheme.latePenalty) return;
  if ((platforms.has("blackboard") || platforms.has("brightspace")) && scheme.due === undefined) {
    throw new UsageError(
      "The course file has a latePenalty, and the download gives only the time of each attempt. Add the deadline, such as: due: 2026-10-14 23:59",
    );
  }
  if (platforms.has("moodle") && !roster) {
    throw new UsageError(
      "The course file has a latePenalty, and only Moodle's grading worksheet says which work is late. Add --roster FILE.",
    );
  }
}
