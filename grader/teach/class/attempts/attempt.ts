import type { Files } from "../../../files.ts";
import type { RefusalKind } from "../../submission/refusal.ts";
import type { Sender } from "../download/hand-in.ts";

/** One piece of work that was handed in. A results folder keeps every one that it has read. */
export interface Attempt {
  sender: Sender;
  /** The number of the run that first read it, or `BEFORE_THE_RECORD`. */
  seen: number;
  /** The day of that run. */
  seenOn?: string;
  /** Of the names and bytes as they lay in the download. */
  print?: string;
  /** The digest of the steps that were found, of which there is a copy. */
  work?: string;
  remarks?: string[];
  /** "error" is the grader's own fault, and is never stored. */
  refusal?: { kind: RefusalKind | "error"; message: string };
  /** The key of a report of release 1.0.0, which kept no copy of the work. */
  inherited?: string;
}

/** For work from the results of releases 1.0.0 and 1.1.0, which kept one attempt for each learner. */
export const BEFORE_THE_RECORD = 0;

export interface WorkStore {
  work(digest: string): Files;
  /** Gives the digest. */
  putWork(files: Files): string;
}

/** The order in which they are numbered. A new attempt never changes another's number. */
export function byArrival(a: Attempt, b: Attempt): number {
  const rank = ({ sender }: Attempt): string =>
    `${sender.platform ? 0 : 1} ${sender.attempt ?? ""} ${sender.source}`;
  return a.seen - b.seen || Number(rank(a) > rank(b)) - Number(rank(a) < rank(b));
}

/** The oldest first: by the platform's own order where it has one, and otherwise by arrival. */
export function inTimeOrder(attempts: Attempt[]): Attempt[] {
  // An attempt is older than each that the platform puts after it, whenever it was read.
  const latestBy = (own: Attempt): number =>
    Math.min(
      own.seen,
      ...attempts.filter((other) => isOrdered(own, other)).map(({ seen }) => seen),
    );
  return attempts
    .map((attempt) => {
      const first = firstReading(attempt, attempts);
      return { attempt, placed: { ...first, seen: latestBy(first) } };
    })
    .sort((a, b) => byArrival(a.placed, b.placed))
    .map(({ attempt }) => attempt);
}

/**
 * A platform gives an old upload a new name after an extension, or when its owner's name changes.
 * That makes it no newer. `attempts` are one learner's, in the order of arrival.
 */
export function firstReading(own: Attempt, attempts: Attempt[]): Attempt {
  const { platform, attempt } = own.sender;
  const isSameUpload = ({ sender, work }: Attempt): boolean =>
    sender.platform === platform &&
    (attempt === undefined ? work !== undefined && work === own.work : sender.attempt === attempt);
  return (platform && attempts.find(isSameUpload)) || own;
}

/** Whether the platform says that `later` came after `earlier`. */
export function isOrdered({ sender: earlier }: Attempt, { sender: later }: Attempt): boolean {
  if (earlier.attempt === undefined || later.attempt === undefined) return false;
  return earlier.platform === later.platform && earlier.attempt < later.attempt;
}
