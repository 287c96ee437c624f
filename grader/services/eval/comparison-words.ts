// The words for a comparison, which the terminal and the page share.
import { plural } from "../../../fixtures/text.ts";
import { count } from "../trace/labels.ts";
import type { Comparison, SplitResult } from "./comparison.ts";

export type Finding = "better" | "worse" | "noise";

export function findingOf({ difference: { low, high } }: SplitResult): Finding {
  if (low > 0) return "better";
  return high < 0 ? "worse" : "noise";
}

export function titleOf({ isHeldOut, cases }: SplitResult): string {
  return plural(cases, isHeldOut ? "held-out case" : "development case");
}

/** Each has a name, and its value before and after. */
export function figuresOf({ passRate, tokens, seconds }: SplitResult): [string, ...string[]][] {
  return [
    ["Pass rate", ...passRate.map((rate) => `${Math.floor(100 * rate + 1e-9)}%`)],
    ["Tokens a run", ...tokens.map((mean) => count(Math.round(mean)))],
    ["Seconds a run", ...seconds.map((mean) => mean?.toFixed(1) ?? "unknown")],
  ];
}

export function differenceOf({
  difference: { mean, low, high },
  better,
  worse,
}: SplitResult): string {
  // Rounded away from zero, so that an end never seems to be on the other side of it.
  const [from, to] = [low, high].map((end) => Math.sign(end) * Math.ceil(100 * Math.abs(end)));
  const interval = `95% interval ${signed(from)} to ${signed(to)}`;
  return `${signed(Math.round(100 * mean))} points (${interval}). ${plural(better, "case")} better, ${worse} worse.`;
}

export function conclusionOf(split: SplitResult): string {
  const finding = findingOf(split);
  if (finding === "noise") {
    return split.better + split.worse === 0
      ? "No case changed. A difference within the interval could still show on other cases."
      : "This may be only noise: the interval includes 0. To tell, add more cases.";
  }
  if (finding === "worse") return "Worse, by more than noise explains.";
  return split.isHeldOut
    ? "Better, by more than noise explains."
    : "Better, by more than noise explains. If you tuned on these cases, confirm it on held-out ones.";
}

export function notesOf({ hidden, omitted, unpaired }: Comparison): string[] {
  return [
    hidden > 0 &&
      `Not shown, so that you do not tune on them: ${plural(hidden, "held-out case")} that changed. When you have finished, add --show-held-out.`,
    omitted > 0 && `Not shown, for length: ${plural(omitted, "more case")} that changed.`,
    unpaired > 0 && `Left out: ${plural(unpaired, "case")} that only one version was measured on.`,
  ].filter((note) => note !== false);
}

function signed(points = 0): string {
  return points > 0 ? `+${points}` : String(points || 0);
}
