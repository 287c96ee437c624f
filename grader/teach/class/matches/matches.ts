import type { Step } from "../../../course/course.ts";
import type { Files } from "../../../files.ts";
import { Fingerprinter, type Prints } from "./prints.ts";

/** Of the smaller one's fingerprints. docs/marking-a-class.md says how near independent work comes. */
const CLOSE_SHARE = 0.6;
/** A few lines are alike in most right answers. */
const MIN_SHARED = 30;

/** By path: the first and last line of each passage that matches. */
export type Passages = Record<string, [first: number, last: number][]>;

/** A step that is close to the reference's or to a classmate's. It never changes a mark. */
export interface Match {
  step: string;
  percent: number;
  rowNumber: number;
  /** Undefined for the reference. */
  otherRow?: number;
  /** The first row that is close to this one, closest or not. It ties a group's pairs together. */
  firstClose?: number;
  passages: [own: Passages, theirs: Passages];
}

/** Each piece of work is read once, in the order of the rows, and only its fingerprints are held. */
export async function findMatches(
  works: Iterable<Files | undefined>,
  steps: Step[],
  reference: Files,
): Promise<Match[]> {
  const fingerprinter = new Fingerprinter(steps, reference);
  const referencePrints = await fingerprinter.printsOf(reference);
  const prints: Prints[][] = [];
  for (const files of works) prints.push(await fingerprinter.printsOf(files ?? new Map()));
  return steps.flatMap(({ id }, index) => {
    const ofStep = prints.map((all) => all[index] as Prints);
    return matchesIn(id, ofStep, referencePrints[index] as Prints);
  });
}

/** The share of the smaller that the two have in common, or 0 where that is too little to tell. */
function closeness(one: Prints, another: Prints): number {
  const smaller = Math.min(one.hashes.length, another.hashes.length);
  const shared = smaller < MIN_SHARED ? 0 : one.shared(another);
  return shared < MIN_SHARED ? 0 : shared / smaller;
}

/** Only the closest is kept for each row, so that the page grows with the class and not with its pairs. */
function matchesIn(step: string, prints: Prints[], reference: Prints): Match[] {
  const matches = new Map<string, Match>();
  for (const [rowNumber, own] of prints.entries()) {
    const isFromReference = closeness(own, reference) >= CLOSE_SHARE;
    const close = (isFromReference ? [] : prints)
      .map((theirs, otherRow) => ({ theirs, otherRow, share: closeness(own, theirs) }))
      .filter(({ otherRow, share }) => otherRow !== rowNumber && share >= CLOSE_SHARE)
      .sort((a, b) => b.share - a.share);
    if (!isFromReference && close.length === 0) continue;
    const { theirs = reference, otherRow } = close[0] ?? {};
    if (matches.has(`${otherRow} ${rowNumber}`)) continue;
    matches.set(`${rowNumber} ${otherRow}`, {
      step,
      percent: Math.floor(100 * closeness(own, theirs)),
      rowNumber,
      otherRow,
      firstClose: close.toSorted((a, b) => a.otherRow - b.otherRow)[0]?.otherRow,
      passages: [passagesOf(own, theirs), passagesOf(theirs, own)],
    });
  }
  return [...matches.values()];
}

function passagesOf(own: Prints, other: Prints): Passages {
  const entries = [...own.linesMatching(other)].map(([path, lines]) => {
    const sorted = [...lines].sort((a, b) => a - b);
    const lasts = sorted.filter((line) => !lines.has(line + 1));
    const firsts = sorted.filter((line) => !lines.has(line - 1));
    return [path, firsts.map((first, index) => [first, lasts[index]])];
  });
  return Object.fromEntries(entries);
}
