import { plural } from "../../../fixtures/text.ts";
import { hang, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";

export interface MessageScore {
  text: string;
  /** Where it should end. */
  to: string;
  notes?: string[];
  /** For each run, what went wrong, or undefined for a pass. */
  misses: (string | undefined)[];
}

export function passesOf({ misses }: MessageScore): number {
  return misses.filter((miss) => miss === undefined).length;
}

export function alwaysPasses(score: MessageScore): boolean {
  return score.misses.length > 0 && passesOf(score) === score.misses.length;
}

export function renderScore(score: MessageScore): string {
  const { text, to, misses, notes = [] } = score;
  const sign = alwaysPasses(score) ? paint.green("✓") : paint.red("✗");
  const lead = `${`${passesOf(score)}/${misses.length}`.padEnd(7)} ${to.padEnd(10)}`;
  const reasons = [...new Set(misses)].flatMap((miss) => (miss ? paint.red(plainText(miss)) : []));
  return hang(
    `  ${sign} ${lead}`,
    [plainText(text), ...reasons, ...notes.map((note) => paint.dim(plainText(note)))].join("\n"),
    4 + lead.length,
  );
}

/** The pass rate flatters an agent: a customer meets one run, so each message must always pass. */
export function renderRates(scores: MessageScore[], noun = "message"): string {
  const runs = scores.flatMap(({ misses }) => misses).length;
  const passes = scores.reduce((sum, score) => sum + passesOf(score), 0);
  const steady = scores.filter(alwaysPasses).length;
  return [
    `Pass rate        ${percent(passes, runs)}  ${passes} of ${plural(runs, "run")}`,
    `Pass every time  ${percent(steady, scores.length)}  ${steady} of ${plural(scores.length, noun)}`,
  ].join("\n");
}

/** Rounded down, so that 100% means all. */
function percent(part: number, whole: number): string {
  return paint.bold(`${Math.floor((100 * part) / whole)}%`.padStart(4));
}
