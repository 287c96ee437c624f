// Two versions' runs, paired by case. It is plain data, which the terminal and the page both show.
import type { Activity } from "../trace/trace-schema.ts";
import { totalsOf } from "../trace/turns.ts";
import type { Case } from "./cases-file.ts";
import { type Difference, meanOf, pairedDifference } from "./paired-difference.ts";
import { isCounted, keyOf, passesOf, type Score, type Trial } from "./suite.ts";

const MAX_CHANGES = 100;

export type Pair<Value> = [before: Value, after: Value];

export interface Version {
  name: string;
  model: string;
  scores: Score[];
}

/** The development cases, or the held-out ones. Each figure is a mean over cases. */
export interface SplitResult {
  isHeldOut: boolean;
  cases: number;
  better: number;
  worse: number;
  passRate: Pair<number>;
  difference: Difference;
  tokens: Pair<number>;
  /** Unknown where tracing is off. */
  seconds: Pair<number | undefined>;
}

export interface CaseResult {
  passes: number;
  runs: number;
  /** A run that shows the change: a pass of the better version, and a miss of the worse. */
  sample: Pick<Trial, "activity" | "reply" | "miss">;
}

export interface ChangedCase {
  evalCase: Case;
  isBetter: boolean;
  results: Pair<CaseResult>;
}

export interface Comparison {
  versions: Pair<Omit<Version, "scores">>;
  splits: SplitResult[];
  /** Those that got worse come first. */
  changed: ChangedCase[];
  /** Changed cases that are not listed: the held-out ones, and any past the limit. */
  hidden: number;
  omitted: number;
  /** Cases that only one version has a counted run of. */
  unpaired: number;
}

interface PairedCase {
  evalCase: Case;
  trials: Pair<Trial[]>;
  change: number;
}

export function compare([before, after]: Pair<Version>, showsHeldOut = false): Comparison {
  const [earlier, later] = [countedByCase(before), countedByCase(after)];
  const paired = [...later].flatMap(([key, { evalCase, trials }]): PairedCase[] => {
    const other = earlier.get(key);
    if (!other) return [];
    // A case that was ever a development case may have been tuned on.
    const heldOut = evalCase.heldOut && other.evalCase.heldOut;
    const change = rateOf(trials) - rateOf(other.trials);
    return [{ evalCase: { ...evalCase, heldOut }, trials: [other.trials, trials], change }];
  });
  const moved = paired.filter(({ change }) => change !== 0).sort((a, b) => a.change - b.change);
  const shown = moved.filter(({ evalCase }) => showsHeldOut || !evalCase.heldOut);
  return {
    versions: both([before, after], ({ name, model }) => ({ name, model })),
    splits: [false, true].flatMap((isHeldOut) => {
      const own = paired.filter(({ evalCase }) => Boolean(evalCase.heldOut) === isHeldOut);
      return own.length > 0 ? splitOf(own, isHeldOut) : [];
    }),
    changed: shown.slice(0, MAX_CHANGES).map(changeOf),
    hidden: moved.length - shown.length,
    omitted: Math.max(0, shown.length - MAX_CHANGES),
    unpaired: earlier.size + later.size - 2 * paired.length,
  };
}

function countedByCase({ scores }: Version): Map<string, Score> {
  const counted = scores.map((score) => ({ ...score, trials: score.trials.filter(isCounted) }));
  const measured = counted.filter(({ trials }) => trials.length > 0);
  return new Map(measured.map((score) => [keyOf(score.evalCase), score]));
}

function splitOf(cases: PairedCase[], isHeldOut: boolean): SplitResult {
  const overCases = (figure: (trials: Trial[]) => number): Pair<number> =>
    both([0, 1] as const, (side) => meanOf(cases.map(({ trials }) => figure(trials[side]))));
  const perRun = (figure: (activity: Activity) => number): Pair<number> =>
    overCases((trials) => meanOf(trials.map(({ activity }) => figure(activity))));
  return {
    isHeldOut,
    cases: cases.length,
    better: cases.filter(({ change }) => change > 0).length,
    worse: cases.filter(({ change }) => change < 0).length,
    passRate: overCases(rateOf),
    difference: pairedDifference(cases.map(({ change }) => change)),
    tokens: perRun(tokensIn),
    seconds: both(perRun(secondsIn), (mean) => (Number.isFinite(mean) ? mean : undefined)),
  };
}

function changeOf({ evalCase, trials, change }: PairedCase): ChangedCase {
  const resultOf = (own: Trial[], showsPass: boolean): CaseResult => {
    const { activity, reply, miss } = own.find(
      (trial) => (trial.miss === undefined) === showsPass,
    ) as Trial;
    return { passes: passesOf(own), runs: own.length, sample: { activity, reply, miss } };
  };
  const isBetter = change > 0;
  return {
    evalCase,
    isBetter,
    results: [resultOf(trials[0], !isBetter), resultOf(trials[1], isBetter)],
  };
}

function rateOf(trials: Trial[]): number {
  return passesOf(trials) / trials.length;
}

function tokensIn({ calls }: Activity): number {
  const { inputTokens, outputTokens } = totalsOf(calls);
  return inputTokens + outputTokens;
}

/** From the spans, which leave out the time that a process takes to start. */
function secondsIn({ spans }: Activity): number {
  const times = spans
    .flatMap(({ started_at, ended_at }) => [started_at, ended_at])
    .flatMap((time) => (time ? Date.parse(time) : []));
  return (Math.max(...times) - Math.min(...times)) / 1_000;
}

function both<From, To>([before, after]: Readonly<Pair<From>>, map: (one: From) => To): Pair<To> {
  return [map(before), map(after)];
}
