import { readFileSync, statSync } from "node:fs";
import { isMap, isScalar, LineCounter, parse, parseDocument } from "yaml";
import type { z } from "zod";

const MAX_KB = 1024;
const VERSION = 1;
const OPTIONS = { stringKeys: true, logLevel: "error" } as const;

/** A file that an instructor wrote, in YAML or JSON. A fault is thrown with its line and its field. */
export function readYamlFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): z.infer<Schema> {
  const data = parse(readText(file), OPTIONS);
  if (typeof data?.version === "number" && data.version > VERSION) {
    throw new Error(
      `It has version ${data.version}, and this workbook reads version ${VERSION}. Update the workbook.`,
    );
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const atLine = lineFinder(file);
  const faults = result.error.issues.map((issue) => {
    const { path, message } = issue;
    const field = issue.code === "unrecognized_keys" ? [...path, ...issue.keys] : path;
    return `${atLine(field)}${path.join(".") || "The file"} ${message}.`;
  });
  throw new Error(faults.join("\n"));
}

/** Gives "Line 4: " for a field's path, or for as much of the path as the file has. */
export function lineFinder(file: string): (path: PropertyKey[]) => string {
  const lineCounter = new LineCounter();
  const { contents } = parseDocument(readText(file), { ...OPTIONS, lineCounter });
  return (path) => {
    let node: unknown = contents;
    let start: number | undefined;
    for (const name of path) {
      const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && key.value === name);
      if (!pair || !isScalar(pair.key)) break;
      [node, start] = [pair.value, pair.key.range?.[0]];
    }
    return start === undefined ? "" : `Line ${lineCounter.linePos(start).line}: `;
  };
}

function readText(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`There is no file ${file}.`);
  if (stats.size > MAX_KB * 1024) throw new Error(`It is over the limit of ${MAX_KB} KB.`);
  const text = new TextDecoder().decode(readFileSync(file));
  if (/[\0\uFFFD]/.test(text)) throw new Error("It is not UTF-8 text. Save it again as UTF-8.");
  // Text copied from a web page has no-break spaces, which YAML would take for part of a name.
  return text.replaceAll("\u00A0", " ").replace(/\r\n?/g, "\n");
}
