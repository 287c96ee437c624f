import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { UsageError } from "../../../errors.ts";

export const SEPARATORS = [",", ";", "\t", "|"];
const MAX_MB = 20;

/** The bytes of the file that a flag names. */
export function readTableFile(path: string, flag: string): Buffer {
  const stats = statSync(path);
  if (stats.isFile() && stats.size <= MAX_MB * 2 ** 20) return readFileSync(path);
  throw new UsageError(`${flag} must name a file of at most ${MAX_MB} MB, which ${path} is not.`);
}

/** A CSV file, with all that it takes to write it back as it came. */
export class Table {
  /** Each cell as it was written. */
  readonly #rows: { text: string; isQuoted: boolean }[][];
  readonly #encoding: BufferEncoding;
  readonly #text: string;

  /** Throws if the bytes are not CSV with this separator. */
  constructor(
    bytes: Buffer,
    readonly separator: string,
  ) {
    // Blackboard's .xls is UTF-16. Latin-1 gives back every byte of whatever else Excel has saved.
    this.#encoding = bytes[0] === 0xff ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
    this.#text = bytes.toString(this.#encoding);
    this.#rows = parse(this.#text.replace(/^\uFEFF/, ""), {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      cast: (text, { quoting }) => ({ text, isQuoted: quoting }),
    }) as never;
  }

  /** The cells' text, without the space around it. */
  get rows(): string[][] {
    return this.#rows.map((row) => row.map(({ text }) => text.trim()));
  }

  cell(row: number, column: number): string {
    return this.#rows[row]?.[column]?.text.trim() ?? "";
  }

  /** The file, with new text in one column of some rows, and without the `dropped` columns. */
  with(column: number, texts: Map<number, string>, dropped: Set<number>): Buffer {
    const lines = this.#rows.map((row, index) => {
      const cells = row.map(({ text, isQuoted }) => (isQuoted ? quoted(text) : text));
      const text = texts.get(index);
      if (text !== undefined) {
        cells[column] =
          row[column]?.isQuoted || text.includes(this.separator) ? quoted(text) : text;
      }
      return cells.filter((_, at) => !dropped.has(at)).join(this.separator);
    });
    const mark = this.#text.startsWith("\uFEFF") ? "\uFEFF" : "";
    const ending = /\r\n|\n|\r/.exec(this.#text)?.[0] ?? "\n";
    const last = /[\r\n]$/.test(this.#text) ? ending : "";
    return Buffer.from(mark + lines.join(ending) + last, this.#encoding);
  }
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}
