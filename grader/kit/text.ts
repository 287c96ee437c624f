import { inspect, stripVTControlCharacters } from "node:util";
import { shortLine } from "../../fixtures/text.ts";

const MAX_SHOWN_CHARACTERS = 200;

/** Any value on one short line, for a failure message. Text other than JSON is put in quotes. */
export function show(value: unknown): string {
  const isText = typeof value === "string";
  const short = shortLine(isText ? value : inspect(value, { depth: 2 }), MAX_SHOWN_CHARACTERS);
  return isText && !/^[[{]["{\]}]/.test(short) ? `"${short}"` : short;
}

/** Every string in a JSON text, however deep. Text that is not JSON has none. */
export function stringsInJson(json: string): string[] {
  const strings: string[] = [];
  try {
    JSON.parse(json, (_key, value) => {
      if (typeof value === "string") strings.push(value);
      return value;
    });
  } catch {
    return [];
  }
  return strings;
}

/** Whether `text` holds `passage`, whatever wrapping, colour or quoting was added on the way. */
export function holds(text: string, passage: string): boolean {
  const wanted = lettersAndDigits(passage);
  return wanted !== "" && lettersAndDigits(text).includes(wanted);
}

function lettersAndDigits(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\\+n/g, "")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}
