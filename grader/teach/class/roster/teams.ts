// Who is in which team: from Moodle's worksheet, or from the file that --groups names.
import { UsageError } from "../../../errors.ts";
import { folded, groupBy, printable } from "../names/names.ts";
import { squeezed } from "../names/same-name.ts";
import type { Roster } from "./roster.ts";
import { readTableFile, SEPARATORS, Table } from "./table.ts";

export interface Membership {
  id: string;
  team: string;
}

export interface Team {
  name: string;
  /** The members' ids, folded. */
  ids: string[];
}

const ID_HEADING = /^(canvas.?user.?id|id|identifier|user.?name)$/i;
const TEAM_HEADING = /^(group|team)(.?name)?$/i;

export class Teams {
  readonly #byName: Map<string, Team[]>;

  constructor(given: Membership[], roster: Roster | undefined) {
    const inRoster = (roster?.people ?? []).flatMap(({ id, teams = [] }) =>
      teams.map((team) => ({ id, team })),
    );
    const members = groupBy(given.length > 0 ? given : inRoster, ({ team }) => team);
    const teams = [...members].map(([name, own]) => ({
      name,
      ids: own.map(({ id }) => folded(id)),
    }));
    this.#byName = groupBy(teams, ({ name }) => squeezed(name));
    this.#byName.delete("");
  }

  /** The teams that a file's name can mean. A platform drops its punctuation, so there may be several. */
  named(name: string): Team[] {
    const alike = this.#byName.get(squeezed(name)) ?? [];
    const exact = alike.filter((team) => team.name === name);
    const isRivalled = alike.some(
      (team) => !exact.includes(team) && /[_:/\\*?"<>|&']/.test(team.name),
    );
    return exact.length > 0 && !isRivalled ? exact : alike;
  }
}

/** Canvas's export of a group set, or any CSV with the columns `id` and `group`. */
export function readMemberships(path: string, roster: Roster | undefined): Membership[] {
  const refuse = (why: string): UsageError =>
    new UsageError(`The groups file ${path} cannot be used.\n${why}`);
  if (!roster) throw refuse("It names learners by their ids in the roster. Add --roster FILE.");
  const rows = rowsOf(readTableFile(path, "--groups"));
  if (!rows) {
    throw refuse(
      "It must be Canvas's export of a group set, with `canvas_user_id` and `group_name`, or a CSV file with the columns `id` and `group`.",
    );
  }
  const members = rows.flatMap(({ id, team }) => {
    const person = roster.find(
      id.replace(roster.platform === "blackboard" ? "" : /^\D+|\.0+$/g, ""),
    );
    return person && team
      ? [{ id: person.id, team: printable(team).replace(/\s+/g, " ").trim() }]
      : [];
  });
  if (members.length === 0) throw refuse(`It puts nobody from ${roster.source.name} in a group.`);
  for (const [id, [first, ...others]] of groupBy(members, (member) => member.id)) {
    const other = others.find(({ team }) => team !== first.team);
    if (other)
      throw refuse(`It puts ${roster.find(id)?.name} in both ${first.team} and ${other.team}.`);
  }
  return members;
}

function rowsOf(bytes: Buffer): Membership[] | undefined {
  for (const separator of SEPARATORS) {
    const rows = tableRows(bytes, separator);
    for (const [top, header] of rows.entries()) {
      const id = header.findIndex((cell) => ID_HEADING.test(cell));
      const team = header.findIndex((cell) => TEAM_HEADING.test(cell));
      if (id < 0 || team < 0) continue;
      return rows.slice(top + 1).map((row) => ({ id: row[id] ?? "", team: row[team] ?? "" }));
    }
  }
  return undefined;
}

function tableRows(bytes: Buffer, separator: string): string[][] {
  try {
    return new Table(bytes, separator).rows;
  } catch {
    return [];
  }
}
