import { diffArrays } from "diff";

const BOM = "\uFEFF";
const MAX_CHANGED_LINES = 2_000;
const ENDING = /\r\n?|\n/g;

/**
 * Gives edited text, which has LF endings, the byte order mark and the endings of the file that it
 * replaces. An unchanged line keeps its own ending, and a new one gets the file's most common.
 */
export function inFormOf(original: string, text: string): string {
  const mark = original.startsWith(BOM) ? BOM : "";
  const endings: string[] = original.match(ENDING) ?? [];
  const countOf = (ending: string): number => endings.filter((one) => one === ending).length;
  const usual = ["\n", "\r\n", "\r"].reduce((a, b) => (countOf(b) > countOf(a) ? b : a));
  const [before, after] = [original.slice(mark.length).split(ENDING), text.split("\n")];
  const parts = diffArrays(before, after, { maxEditLength: MAX_CHANGED_LINES }) ?? [];
  const kept = new Map<number, string | undefined>();
  let [oldLine, newLine] = [0, 0];
  for (const { added, removed, count } of parts) {
    for (let i = 0; i < count && !added && !removed; i++)
      kept.set(newLine + i, endings[oldLine + i]);
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
  let line = 0;
  return mark + text.replaceAll("\n", () => kept.get(line++) ?? usual);
}
