// Where each platform's gradebook export keeps its learners, its assignments and their points.
import type { Platform } from "../download/hand-in.ts";

export interface Layout {
  platform: Platform;
  people: Person[];
  columns: Column[];
  /** The columns, beside the assignments', that an import would write back too. */
  alsoImported?: number[];
}

export interface Person {
  /** Counted from 0, as are columns. */
  row: number;
  id: string;
  name: string;
  /** What a download may call them in place of their name. */
  alias?: string;
  /** Student numbers and the like, which nothing is joined on. */
  otherIds?: string[];
  /** Moodle: the name of their team. In a language that is not read here, any cell that may be it. */
  teams?: string[];
  /** Moodle: their latest submission when the worksheet was exported. */
  submission?: Submission;
}

export interface Submission {
  status: string;
  /** Undefined where the status gives a time in words that are not understood here. */
  isLate?: boolean;
  /** When it was last changed, as written. Empty where the worksheet does not say. */
  modified: string;
  /** False where the status is not understood, and may mean that nothing was submitted. */
  isCertain: boolean;
}

export interface Column {
  index: number;
  heading: string;
  /** The heading without the platform's additions. */
  name: string;
  /** The platform's number for the assignment, which outlasts a change of its name. */
  id?: string;
  /** As written. Undefined where the column does not take points. */
  points?: string;
}

type Rows = string[][];

const NUMBER = /^\d[\d.,\s']*$/;

/** A learner's own text may look like a heading, but the true headings have everyone below them. */
export function layoutOf(rows: Rows): Layout | undefined {
  const layouts = [blackboard, canvas, moodle].flatMap((read) => read(rows) ?? []);
  return layouts.sort((a, b) => b.people.length - a.people.length)[0];
}

/** "Lab 1 [Total Pts: 10 Score] |664617" */
const BLACKBOARD_COLUMN = /^(.*?)\s*\[([^[\]]*)\]\s*\|\s*(\d+)$/;

function blackboard(rows: Rows): Layout | undefined {
  const top = rows.findIndex(
    (row) => row.length > 2 && row.some((cell) => BLACKBOARD_COLUMN.test(cell)),
  );
  const header = rows[top];
  if (!header) return undefined;
  // In any language, the export starts with these three.
  const [last = 0, first = 1, id = 2] = [/^last name$/i, /^first name$/i, /^username$/i].map(
    (name) => columnOf(header, name),
  );
  const columns = header.flatMap((heading, index): Column[] => {
    const [, name, scale = "", id] = BLACKBOARD_COLUMN.exec(heading) ?? [];
    // "Up to" marks a total, which Blackboard works out itself.
    if (name === undefined || /\bup to\b/i.test(scale)) return [];
    const isScore = !/percentage|letter|text|complete/i.test(scale);
    return [
      { index, heading, name, id, points: isScore ? /\d[\d.,]*/.exec(scale)?.[0] : undefined },
    ];
  });
  const people = peopleBelow(rows, top, (row) => ({
    id: row[id] ?? "",
    name: [row[first], row[last]].filter(Boolean).join(" "),
    otherIds: cellsUnder(header, /^student id$/i, row),
  }));
  return { platform: "blackboard", people, columns };
}

/** "Lab (5551)" */
const CANVAS_COLUMN = /^(.*?)\s*\((\d+)\)$/;

function canvas(rows: Rows): Layout | undefined {
  const isId = (cell: string): boolean => /^id$/i.test(cell);
  const top = rows.findIndex(
    (row) => row.some(isId) && row.some((cell) => CANVAS_COLUMN.test(cell)),
  );
  const header = rows[top];
  if (!header) return undefined;
  const id = header.findIndex(isId);
  const named = columnOf(header, /^student$/i);
  const people = peopleBelow(rows, top, (row) => ({
    id: row[id]?.replace(/\.0+$/, "") ?? "",
    name: named === undefined ? row.slice(0, id).filter(Boolean).join(", ") : (row[named] ?? ""),
    otherIds: cellsUnder(header, /^sis (user|login) id$/i, row),
  }));
  // "Points Possible", in any language and wherever sorting has put it, has numbers and no id.
  const points = rows
    .slice(top + 1)
    .find((row) => !row[id] && row.some((cell) => NUMBER.test(cell)));
  const isReadOnly = (index: number): boolean => /^\(.*\)$/.test(points?.[index] ?? "");
  const columns = header.flatMap((heading, index): Column[] => {
    const [, name, id] = CANVAS_COLUMN.exec(heading) ?? [];
    return name === undefined || isReadOnly(index)
      ? []
      : [{ index, heading, name, id, points: points?.[index] }];
  });
  // Notes and other columns of the instructor's own lie between the section and the assignments.
  const section = columnOf(header, /^section$/i) ?? header.length;
  const alsoImported = header.flatMap((heading, index) => {
    const isOwn =
      index > section && index < (columns[0]?.index ?? 0) && index !== id && index !== named;
    return (isOwn && !/\bid$/i.test(heading)) || /^override /i.test(heading) ? [index] : [];
  });
  return { platform: "canvas", people, columns, alsoImported };
}

/** "Participant 657717" or "Teilnehmer/in657717" */
const PARTICIPANT = /^\p{L}[^\d@,;\t|]*(\d+)$/u;
const MOODLE_LATE = /\b(late|zu spät|en retard)\b/i;
const MOODLE_IN_TIME = /\b(early|extension|zu früh|verlänger|en avance|prolongation)/i;
const MOODLE_SUBMITTED = /^(submitted|zur bewertung|remis)/i;
const MOODLE_NOTHING = /^(no submission|no attempt|keine abgabe|kein versuch|pas de|aucun)/i;

function moodle(rows: Rows): Layout | undefined {
  const named = rows.findIndex((row) => columnOf(row, /^identifier$/i) !== undefined);
  const id = columnOf(rows[named] ?? [], /^identifier$/i) ?? 0;
  const isPerson = (row: string[]): boolean => row.length > 3 && PARTICIPANT.test(row[id] ?? "");
  const firstPerson = rows.findIndex(isPerson);
  const top =
    named >= 0 ? named : rows.findLastIndex((row, at) => at < firstPerson && row.some(Boolean));
  const header = rows[top];
  const learners = rows.filter(isPerson);
  if (!header || learners.length === 0) return undefined;

  // In any language: the grade, its maximum, which is one number for all, and a yes or no.
  const isMaximum = (_: string, at: number): boolean =>
    learners.every(
      (row) =>
        NUMBER.test(row[at] ?? "") &&
        row[at] === learners[0]?.[at] &&
        /^\D+$/.test(row[at + 1] ?? ""),
    );
  const maximum = columnOf(header, /^maximum grade$/i) ?? header.findLastIndex(isMaximum);
  const index = columnOf(header, /^grade$/i) ?? maximum - 1;
  if (index < 2) return undefined;
  const name = columnOf(header, /^full name$/i) ?? 1;
  const status = columnOf(header, /^statu[st]$/i);
  const team = columnOf(header, /^(group|gruppe|groupe)$/i);
  const modified = columnOf(header, /\((submission|abgabe|travail remis)\)$/i);
  const people = peopleBelow(rows, top, (row) => {
    const between = row.slice(name + 1, index);
    const said = status === undefined ? between.find(hasTime) : row[status];
    return {
      id: PARTICIPANT.exec(row[id] ?? "")?.[1] ?? "",
      // With anonymous submissions there is no column of names.
      name: (name === status ? row[id] : row[name]) ?? "",
      alias: row[id],
      otherIds: cellsUnder(header, /^id number$/i, row),
      teams: team !== undefined ? [row[team] ?? ""] : named < 0 ? between : [],
      submission: submissionOf(said ?? "", row[modified ?? -1] ?? ""),
    };
  });
  const heading = header[index] ?? "";
  const column = { index, heading, name: heading, points: learners[0]?.[maximum] };
  return { platform: "moodle", people, columns: [column] };
}

/** A status's parts are joined by dashes: "Submitted for grading - 2 hours late". */
function hasTime(status: string): boolean {
  return /\s-\s.*\d/.test(status);
}

function submissionOf(status: string, modified: string): Submission | undefined {
  if (MOODLE_NOTHING.test(status)) return undefined;
  const timed = status.split(/\s-\s/).filter((part, at) => at > 0 && /\d/.test(part));
  const isInTime = timed.every((part) => MOODLE_IN_TIME.test(part));
  const isLate = MOODLE_LATE.test(status) || (isInTime ? false : undefined);
  const isDated = /\d/.test(modified);
  return {
    status,
    isLate,
    modified: isDated ? modified : "",
    isCertain: isDated || MOODLE_SUBMITTED.test(status),
  };
}

function cellsUnder(header: string[], name: RegExp, row: string[]): string[] {
  return row.filter((cell, index) => cell && name.test(header[index] ?? ""));
}

function columnOf(header: string[], name: RegExp): number | undefined {
  const index = header.findIndex((cell) => name.test(cell.replace(/\s+/g, " ")));
  return index < 0 ? undefined : index;
}

/** Rows without an id, and a header that is repeated, are nobody. */
function peopleBelow(
  rows: Rows,
  top: number,
  read: (row: string[]) => Omit<Person, "row">,
): Person[] {
  const header = rows[top]?.join();
  return rows
    .map((cells, row) => ({ ...read(cells), row }))
    .filter(({ id, row }) => row > top && id !== "" && rows[row]?.join() !== header);
}
