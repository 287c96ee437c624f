import { readFileSync, statSync } from "node:fs";
import { parse } from "yaml";
import type { z } from "zod";

const MAX_KB = 1024;
const VERSION = 1;

/** A file that an instructor wrote, in YAML or JSON. A fault is thrown with its field's name. */
export function readYamlFile<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): z.infer<Schema> {
  const data = parse(readText(file), { stringKeys: true, logLevel: "error" });
  if (typeof data?.version === "number" && data.version > VERSION) {
    throw new Error(
      `It has version ${data.version}, and this workbook reads version ${VERSION}. Update the workbook.`,
    );
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    return `${path.join(".") || "The file"} ${message}.`;
  });
  throw new Error(faults.join("\n"));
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
