// Every roster that a results folder was given. An old one that is given again changes nothing.
import { Roster } from "./roster.ts";

export interface StoredExport {
  name: string;
  /** In base64. */
  bytes: string;
  column: string;
  /** The number of the run that first read it. */
  seen: number;
}

export interface Export {
  roster: Roster;
  seen: number;
}

export function openExport({ bytes, seen, ...source }: StoredExport): Export {
  return { roster: new Roster({ ...source, bytes: Buffer.from(bytes, "base64") }), seen };
}

export function storedExport({ roster: { source, column }, seen }: Export): StoredExport {
  return {
    name: source.name,
    bytes: source.bytes.toString("base64"),
    column: column.heading,
    seen,
  };
}

/** The exports with `given` among them, the oldest first, and the one that upload.csv is made from. */
export function withExport(
  earlier: Export[],
  given: Roster | undefined,
  run: number,
): { exports: Export[]; current?: Export } {
  if (!given) return { exports: earlier, current: earlier.at(-1) };
  const alike = earlier.filter(({ roster }) => columnChanges(roster, given).length === 0);
  const known = alike.find(({ roster }) => roster.isSameFile(given));
  if (!known) {
    const current = { roster: given, seen: run };
    return { exports: [...alike, current], current };
  }
  // Another section's export is no successor of this one.
  const successor = alike.findLast(({ roster }) => given.people.some(({ id }) => roster.find(id)));
  return { exports: alike, current: successor };
}

/** How a roster's column is not the one that was filled in before. */
export function columnChanges(before: Roster, now: Roster): string[] {
  const label = ({ column, points }: Roster): string => `"${column.heading}", out of ${points}`;
  if (before.platform !== now.platform)
    return [`The roster was from ${before.platform}, and is now from ${now.platform}.`];
  if (before.column.id !== now.column.id || before.points !== now.points)
    return [`The column was ${label(before)}, and is now ${label(now)}.`];
  // Moodle's column is always "Grade", but it numbers its participants afresh for each assignment.
  const names = new Set(before.people.map(({ name }) => name));
  const common = now.people.filter(({ name }) => names.has(name));
  const renumbered = common.filter(({ id, name }) => before.find(id)?.name !== name);
  return renumbered.length > common.length / 2
    ? [
        `${now.source.name} gives the learners other ids than before, so it is for another assignment.`,
      ]
    : [];
}
