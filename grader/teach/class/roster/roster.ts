import { messageOf, UsageError } from "../../../errors.ts";
import { type Mark, round } from "../../marks/marks.ts";
import type { Platform } from "../download/hand-in.ts";
import { folded, printable } from "../names/names.ts";
import { type Column, type Layout, layoutOf, type Person } from "./layouts.ts";
import { SEPARATORS, Table } from "./table.ts";

/** How .xlsx and .ods files begin, and Excel's own .xls. */
const SPREADSHEET_MARKS = ["504b0304", "d0cf11e0"];

/** Canvas writes N/A for a learner to whom the assignment was not given. */
const EXCUSED = /^(ex|excused|exempt(ed)?|n\/a)$/i;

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
  readonly columns: Column[];
  readonly points: number;
  readonly #alsoImported: number[];
  readonly #table: Table;
  readonly #rows: Person[];
  readonly #people: Map<string, Person>;
  readonly #decimalMark: string;

  /** `usual` is the column to fill in when none is named and there are several. */
  constructor(
    readonly source: RosterSource,
    usual?: Column,
  ) {
    try {
      const { table, layout } = recognise(source.bytes);
      this.platform = layout.platform;
      this.columns = layout.columns;
      this.#alsoImported = layout.alsoImported ?? [];
      const asBefore = usual?.id && layout.columns.find(({ id }) => id === usual.id)?.heading;
      this.column = chooseColumn(layout.columns, source.column ?? asBefore);
      this.points = pointsOf(this.column, table.separator);
      this.#table = table;
      this.#rows = layout.people.map((person) => ({
        ...person,
        name: printable(person.name || person.id),
      }));
      this.#people = new Map(this.#rows.map((person) => [folded(person.id), person]));
      this.#decimalMark = decimalMarkOf(this.column, table);
      if (this.#rows.length === 0) throw new Error("It lists no learner.");
      for (const { id, name, row } of this.#rows) {
        const other = this.find(id);
        if (other && folded(other.name) !== folded(name))
          throw new Error(
            `Rows ${row + 1} and ${other.row + 1} give the id ${id} to both ${name} and ${other.name}.`,
          );
      }
    } catch (error) {
      throw new UsageError(`The roster ${source.name} cannot be used.\n${messageOf(error)}`);
    }
  }

  get people(): Person[] {
    return [...this.#people.values()];
  }

  find(id: string): Person | undefined {
    return this.#people.get(folded(id));
  }

  isSameFile(other: Roster): boolean {
    return this.source.bytes.equals(other.source.bytes);
  }

  /** What the export has for them in the assignment's column. */
  cellOf(id: string): string {
    return this.#table.cell(this.find(id)?.row ?? -1, this.column.index);
  }

  isExcused(id: string): boolean {
    return EXCUSED.test(this.cellOf(id));
  }

  /** A mark in the column's points. */
  scaled({ score, outOf }: Mark): number | undefined {
    return outOf > 0 ? round((score * this.points) / outOf) : undefined;
  }

  /** The same file with these marks, by id, and without the columns that an import would revert. */
  filledIn(marks: Map<string, Mark>): Buffer {
    const { index } = this.column;
    const texts = new Map<number, string>();
    for (const { id, row } of this.#rows) {
      const mark = marks.get(this.find(id)?.id ?? id);
      const score = mark && this.scaled(mark);
      if (score === undefined || EXCUSED.test(this.#table.cell(row, index))) continue;
      texts.set(row, String(score).replace(".", this.#decimalMark));
    }
    const dropped = new Set([...this.columns.map((column) => column.index), ...this.#alsoImported]);
    dropped.delete(index);
    return this.#table.with(index, texts, dropped);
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
