// Builds on which the lesson leaves no doubt, each with the ruling that it must get.
import type * as Evals from "../../course/labs/evals.ts";
import type { World } from "../../toolbox/index.ts";
import { type Counts, countsOf, scoreOf, trialsIn } from "./figures.ts";

export interface Build {
  baseline: Evals.CaseScore[];
  candidate: Evals.CaseScore[];
  shouldPass: boolean;
  /** Ends the sentence "The build passes when…", or "fails". */
  change: string;
}

/** Any limit that is right nine times in ten, as the lesson asks, lies between these. */
const SURELY_NOISE = 1.25;
const SURELY_WORSE = 4;

/** The lesson's z, and the other textbook one, which does not pool the two runs. */
function standardErrorsLost(baseline: Counts[], candidate: Counts[]): [number, number] {
  const totals = (run: Counts[]): [rate: number, scored: number] => {
    const scored = run.reduce((sum, [passes, failures]) => sum + passes + failures, 0);
    return [run.reduce((sum, [passes]) => sum + passes, 0) / scored, scored];
  };
  const [[was, before], [now, after]] = [totals(baseline), totals(candidate)];
  if (was === now) return [0, 0];
  const p = (was * before + now * after) / (before + after);
  return [
    (was - now) / Math.sqrt(p * (1 - p) * (1 / before + 1 / after)),
    (was - now) / Math.sqrt((was * (1 - was)) / before + (now * (1 - now)) / after),
  ];
}

function hasCollapsed([passed, failed]: Counts, [passes, failures]: Counts): boolean {
  return passed >= 10 && failed === 0 && passes === 0 && failures >= 10;
}

function errorsIn(run: Counts[]): number {
  return run.reduce((sum, [, , errors = 0]) => sum + errors, 0);
}

function isOutage(run: Counts[]): boolean {
  return 5 * errorsIn(run) > trialsIn(run);
}

function scoresOf(run: Counts[]): Evals.CaseScore[] {
  return run.map((counts, index) => scoreOf(index, ...counts));
}

/** Builds that only z decides, smallest first. Runs and cases differ in size and in errors. */
export function buildsForZ({ random }: World): Build[] {
  const drawRun = (cases: number, errorsEach: number[]): Counts[] => {
    const [size, rate] = [random.pick([2, 5, 20, 200]), random.pick([0, 0.5, 0.7, 0.8, 0.9, 1])];
    return Array.from({ length: cases }, () => {
      const scored = random.pick([1, size, size]);
      const passes = Math.round(scored * random.pick([rate, rate, rate, 0.5]));
      return [passes, scored - passes, Math.floor(scored * random.pick(errorsEach))];
    });
  };
  return Array.from({ length: 800 }, (): [Counts[], Counts[]] => {
    const cases = random.int(1, 3);
    return [drawRun(cases, [0, 0, 1]), drawRun(cases, [0, 0.24])];
  })
    .filter(([was, now]) => !was.some((counts, at) => hasCollapsed(counts, now[at] as Counts)))
    .sort((a, b) => trialsIn(a.flat()) - trialsIn(b.flat()))
    .flatMap(([was, now]) => {
      const zs = standardErrorsLost(was, now);
      const shouldPass = Math.max(...zs) < SURELY_NOISE;
      if (!shouldPass && Math.min(...zs) < SURELY_WORSE) return [];
      const change = `passes/failures/errors go from ${countsOf(was)} to ${countsOf(now)}, so that z is ${zs[0].toFixed(2)}`;
      return { baseline: scoresOf(was), candidate: scoresOf(now), shouldPass, change };
    });
}

/** One case on each side of every part of "always, and now never", among cases that hide it from z. */
export function buildsForOneCase({ random }: World): Build[] {
  const sides = [0, 2].flatMap((errors) =>
    [10, 9, 12, 0].flatMap((most) => [0, 1].map((odd): Counts => [most, odd, errors])),
  );
  const pairs = sides.flatMap((was) =>
    sides.map(([most, odd, errors]): [Counts?, Counts?] => [was, [odd, most, errors]]),
  );
  // A data set gains and loses cases.
  pairs.push([undefined, [0, 10]], [[10, 0], undefined]);
  const tell = (counts?: Counts): string => (counts ? countsOf([counts]) : "not being there");
  return [0, 5].flatMap((gain) =>
    pairs.map(([was, now]) => {
      const run = (counts: Counts | undefined, passes: number): Evals.CaseScore[] => {
        const others = Array.from({ length: 7 }, (): Counts => [passes, 200 - passes]);
        const scores = scoresOf(counts ? [...others, counts] : others);
        return [...scores.splice(random.int(0, scores.length)), ...scores];
      };
      return {
        baseline: run(was, 140),
        candidate: run(now, 140 + gain),
        shouldPass: !(was && now && hasCollapsed(was, now)),
        change: `one case's passes/failures/errors go from ${tell(was)} to ${tell(now)}, while seven larger ones ${gain ? "improve" : "stay level"} and the cases come in another order`,
      };
    }),
  );
}

/** Errors on each side of 20%, spread evenly and not, in a run that is otherwise no worse. */
export function buildsForErrors(): Build[] {
  const sizes = [5, 10, 1_000];
  const runs = sizes.flatMap((size) =>
    [0, size / 5, size / 5 + 1, size].map((errors): Counts => [size - errors, 0, errors]),
  );
  return [...runs.map((one) => [one]), ...runs.flatMap((one) => runs.map((other) => [one, other]))]
    .sort((a, b) => trialsIn(a) - trialsIn(b))
    .flatMap((now) =>
      [0, 10].map((errors) => {
        // One failure each, so that the rule for a broken case has no say.
        const was = now.map((): Counts => [9, 1, errors]);
        return {
          baseline: scoresOf(was),
          candidate: scoresOf(now),
          shouldPass: !isOutage(now),
          change: `passes/failures/errors go from ${countsOf(was)} to ${countsOf(now)}, so that ${errorsIn(now)} of the candidate's ${trialsIn(now)} trials are errors`,
        };
      }),
    );
}

/** Errors on each side of 20%, when the candidate has a case that the baseline lacks. */
export function buildsForNewCase(): Build[] {
  const was: Counts[] = [[9, 1, 0]];
  const runs: Counts[][] = [
    [
      [9, 1, 0],
      [5, 0, 5],
    ],
    [
      [7, 0, 3],
      [9, 0, 1],
    ],
  ];
  return runs.map((now) => ({
    baseline: scoresOf(was),
    candidate: scoresOf(now),
    shouldPass: !isOutage(now),
    change: `passes/failures/errors go from ${countsOf(was)} to ${countsOf(now)}, of which the second is a new case, so that ${errorsIn(now)} of the candidate's ${trialsIn(now)} trials are errors`,
  }));
}
