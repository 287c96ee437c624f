import { readFileSync, statSync } from "node:fs";
import { messageOf, UsageError } from "../../../errors.ts";
import { type Mark, round } from "../../marks/marks.ts";
import type { Platform } from "../download/hand-in.ts";
import { folded, printable } from "../names.ts";
import { type Column, type Layout, layoutOf, type Person } from "./layouts.ts";
import { SEPARATORS, Table } from "./table.ts";

const MAX_MB = 20;
/** How .xlsx and .ods files begin, and Excel's own .xls. */
const SPREADSHEET_MARKS = ["504b0304", "d0cf11e0"];

/** A gradebook export, and the heading of the column to fill in. */
export interface RosterSource {
  /** For messages. */
  name: string;
  bytes: Buffer;
  column?: string;
}

/** A platform's own gradebook export: who is in the class, and the file that marks go back in. */
export class Roster {
  readonly platform: Platform;
  readonly column: Column;
  readonly points: number;
  readonly #table: Table;
  readonly #rows: Person[];
  readonly #people: Map<string, Person>;
  readonly #decimalMark: string;

  constructor(readonly source: RosterSource) {
    try {
      const { table, layout } = recognise(source.bytes);
      this.platform = layout.platform;
      this.column = chooseColumn(layout.columns, source.column);
      this.points = pointsOf(this.column, table.separator);
      this.#table = table;
      this.#rows = layout.people.map((person) => ({
        ...person,
        name: printable(person.name || person.id),
      }));
      this.#people = new Map(this.#rows.map((person) => [folded(person.id), person]));
      this.#decimalMark = decimalMarkOf(this.column, table);
      if (this.#rows.length === 0) throw new Error("It lists no learner.");
    } catch (error) {
      throw new UsageError(`The roster ${source.name} cannot be used.\n${messageOf(error)}`);
    }
  }

  static read(path: string, column?: string): Roster {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_MB * 2 ** 20) {
      throw new UsageError(
        `--roster must name a file of at most ${MAX_MB} MB, which ${path} is not.`,
      );
    }
    return new Roster({ name: path, bytes: readFileSync(path), column });
  }

  get people(): Person[] {
    return [...this.#people.values()];
  }

  find(id: string): Person | undefined {
    return this.#people.get(folded(id));
  }

  /** The same file with these marks, by id, scaled to the column's points. Every other cell is as it was. */
  filledIn(marks: Map<string, Mark>): Buffer {
    const texts = new Map<number, string>();
    for (const { id, row } of this.#rows) {
      const mark = marks.get(this.find(id)?.id ?? id);
      if (!mark || mark.outOf === 0) continue;
      const score = round((mark.score * this.points) / mark.outOf);
      texts.set(row, String(score).replace(".", this.#decimalMark));
    }
    return this.#table.with(this.column.index, texts);
  }
}

/** The separator is the one under which the file is some platform's gradebook. */
function recognise(bytes: Buffer): { table: Table; layout: Layout } {
  if (SPREADSHEET_MARKS.includes(bytes.toString("hex", 0, 4))) {
    throw new Error("It is a spreadsheet's own format. Export or save it as CSV.");
  }
  let fault = "";
  for (const separator of SEPARATORS) {
    try {
      const table = new Table(bytes, separator);
      const layout = layoutOf(table.rows);
      if (layout) return { table, layout };
    } catch (error) {
      fault ||= `${messageOf(error)}.\n`;
    }
  }
  throw new Error(
    [
      `${fault}It must be one of these, with the assignment's column in it:`,
      "  Canvas: Grades, Export. It has `ID`, and a column such as `Lab (5551)`.",
      "  Moodle: the assignment's grading worksheet. It has `Identifier`, `Grade` and `Maximum Grade`.",
      "  Blackboard: the Grade Center's download. It has `Username`, and a column such as `Lab [Total Pts: 10] |664617`.",
    ].join("\n"),
  );
}

function chooseColumn(columns: Column[], wanted: string | undefined): Column {
  const isWanted = ({ heading, name }: Column): boolean =>
    wanted === undefined || [heading, name].map(folded).includes(folded(wanted));
  const [column, rival] = columns.filter(isWanted);
  if (column && !rival) return column;
  if (columns.length === 0)
    throw new Error("It has no assignment column. Make the assignment, and export again.");
  const problem =
    wanted === undefined
      ? "several assignment columns"
      : `${rival ? "several columns" : "no column"} "${wanted}"`;
  const isUnique = ({ name }: Column): boolean =>
    columns.filter((other) => other.name === name).length === 1;
  const choices = columns.map(
    (each) => `  --column "${printable(isUnique(each) ? each.name : each.heading)}"`,
  );
  throw new Error([`It has ${problem}. Name the one to fill in:`, ...choices].join("\n"));
}

/** "10", "10.00", "10,00" or "1,000.00". */
function pointsOf({ heading, points = "" }: Column, separator: string): number {
  const plain = points.replace(/[\s']/g, "");
  if (/^\d{1,3},\d{3}$/.test(plain) || (separator === ";" && /^\d{1,3}\.\d{3}$/.test(plain))) {
    throw new Error(
      `The points of "${heading}" are "${points}", which can be read in two ways. Write them without a separator.`,
    );
  }
  const value = Number(plain.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
  if (value > 0) return value;
  throw new Error(
    `"${heading}" does not say how many points it is out of${points && ` ("${points}" is no such number)`}. Set the assignment to be marked in points, and export again.`,
  );
}

/** A platform reads numbers back as it wrote them, in its user's language. */
function decimalMarkOf({ points = "" }: Column, table: Table): string {
  const [own] = /[.,](?=\d+$)/.exec(points) ?? [];
  return own ?? (table.rows.flat().some((cell) => /^\d+,\d\d?$/.test(cell)) ? "," : ".");
}
