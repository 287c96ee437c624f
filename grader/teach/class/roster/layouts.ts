// Where each platform's gradebook export keeps its learners, its assignments and their points.
import type { Platform } from "../download/hand-in.ts";

export interface Layout {
  platform: Platform;
  people: Person[];
  columns: Column[];
}

export interface Person {
  /** Counted from 0, as are columns. */
  row: number;
  id: string;
  name: string;
  late?: boolean;
  /** A status that gives a time, in words that are not understood here. It may mean late. */
  unreadStatus?: string;
}

export interface Column {
  index: number;
  heading: string;
  /** The heading without the platform's additions. */
  name: string;
  /** As written. Undefined where the column does not take points. */
  points?: string;
}

type Rows = string[][];

const NUMBER = /^\d[\d.,\s']*$/;

export function layoutOf(rows: Rows): Layout | undefined {
  return blackboard(rows) ?? canvas(rows) ?? moodle(rows);
}

/** "Lab 1 [Total Pts: 10 Score] |664617" */
const BLACKBOARD_COLUMN = /^(.*?)\s*\[([^[\]]*)\]\s*\|\s*\d+$/;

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
    const [, name, scale = ""] = BLACKBOARD_COLUMN.exec(heading) ?? [];
    // "Up to" marks a total, which Blackboard works out itself.
    if (name === undefined || /\bup to\b/i.test(scale)) return [];
    const isScore = !/percentage|letter|text|complete/i.test(scale);
    return [{ index, heading, name, points: isScore ? /\d[\d.,]*/.exec(scale)?.[0] : undefined }];
  });
  const people = peopleBelow(rows, top, (row) => ({
    id: row[id] ?? "",
    name: [row[first], row[last]].filter(Boolean).join(" "),
  }));
  return { platform: "blackboard", people, columns };
}

/** "Lab (5551)" */
const CANVAS_COLUMN = /^(.*?)\s*\(\d+\)$/;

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
  }));
  // "Points Possible", in any language and wherever sorting has put it, has numbers and no id.
  const points = rows
    .slice(top + 1)
    .find((row) => !row[id] && row.some((cell) => NUMBER.test(cell)));
  const columns = header.flatMap((heading, index): Column[] => {
    const name = CANVAS_COLUMN.exec(heading)?.[1];
    const isReadOnly = /^\(.*\)$/.test(points?.[index] ?? "");
    return name === undefined || isReadOnly
      ? []
      : [{ index, heading, name, points: points?.[index] }];
  });
  return { platform: "canvas", people, columns };
}

/** "Participant 657717" or "Teilnehmer/in657717" */
const PARTICIPANT = /^\p{L}[^\d@,;\t|]*(\d+)$/u;
const MOODLE_LATE = /\b(late|zu spät|en retard)\b/i;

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
  // Its parts are joined by dashes: "Submitted for grading - 2 hours late".
  const timedStatus = (row: string[]): string =>
    row.slice(1, index).find((cell) => /\s-\s.*\d/.test(cell)) ?? "";
  const people = peopleBelow(rows, top, (row) => ({
    id: PARTICIPANT.exec(row[id] ?? "")?.[1] ?? "",
    // With anonymous submissions there is no column of names.
    name: (name === status ? row[id] : row[name]) ?? "",
    late: MOODLE_LATE.test(timedStatus(row)),
    unreadStatus: MOODLE_LATE.test(timedStatus(row)) ? undefined : timedStatus(row) || undefined,
  }));
  const heading = header[index] ?? "";
  const column = { index, heading, name: heading, points: learners[0]?.[maximum] };
  return { platform: "moodle", people, columns: [column] };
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
