import type { CheckInfo } from "../../protocol/catalogue.ts";
import { hang, paint } from "../../report/text.ts";

export const MEND_FIRST =
  "A file does not load. Mend that first: the hints are for code that runs.";

/** "Hint 2 of 3", and its text beside it. */
export function renderHint({ hints }: CheckInfo, number: number): string {
  const label = `Hint ${number} of ${hints.length}`;
  return hang(`  ${paint.cyan(label)}  `, hints[number - 1] ?? "", label.length + 4);
}
