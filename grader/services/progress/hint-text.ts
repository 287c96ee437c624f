import type { CheckInfo } from "../../protocol/catalogue.ts";
import { hang, paint } from "../../report/text.ts";

export const FIX_FIRST = "A file does not load. Fix that first: the hints are for code that runs.";

export const NO_HINT_NEEDED = "Every check passes, so no hint is needed.";

/** "Hint 2 of 3", and its text beside it. */
export function renderHint({ hints }: CheckInfo, number: number): string {
  const label = `Hint ${number} of ${hints.length}`;
  return hang(`  ${paint.cyan(label)}  `, hints[number - 1] ?? "", label.length + 4);
}
