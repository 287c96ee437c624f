import type * as Evals from "../../course/labs/evals.ts";
import { evalsLab } from "../../course/labs/evals.ts";
import { type Check, CheckFailure, fileOf, show } from "../../toolbox/index.ts";

export type Counts = [passes: number, failures: number, errors?: number];

export function countsOf(cases: Counts[]): string {
  const each = cases.map(([passes, failures, errors = 0]) => `${passes}/${failures}/${errors}`);
  return each.join(" and ") || "no case at all";
}

export function trialsIn(cases: Counts[]): number {
  return cases.reduce((sum, [passes, failures, errors = 0]) => sum + passes + failures + errors, 0);
}

export function scoreOf(
  index: number,
  passes: number,
  failures: number,
  errors = 0,
): Evals.CaseScore {
  return { id: `case_${index + 1}`, passes, failures, errors, tokens: 400 * (passes + failures) };
}

/** A rate that is not there may be undefined or null, but never a number. */
export function isNear(given: unknown, truth: number | undefined): boolean {
  if (truth === undefined) return given === undefined || given === null;
  return typeof given === "number" && Math.abs(given - truth) < 1e-6;
}

export function showRate(rate: unknown): string {
  return typeof rate === "number" ? String(Number(rate.toFixed(6))) : show(rate);
}

function choose(n: number, k: number): bigint {
  let ways = 1n;
  for (let drawn = 0; drawn < k; drawn++) ways = (ways * BigInt(n - drawn)) / BigInt(drawn + 1);
  return ways;
}

function truthOf(scores: Evals.CaseScore[], k: number): Evals.Summary {
  const add = (values: number[]): number => values.reduce((a, b) => a + b, 0);
  const trials = add(scores.map(({ passes, failures }) => passes + failures));
  const chances = scores
    .filter(({ passes, failures }) => passes + failures >= k)
    .map(
      ({ passes, failures }) => Number(choose(passes, k)) / Number(choose(passes + failures, k)),
    );
  return {
    passRate: trials > 0 ? add(scores.map(({ passes }) => passes)) / trials : undefined,
    passHatK: chances.length > 0 ? add(chances) / chances.length : undefined,
  };
}

type Example = [cases: Counts[], k: number, advice: string];

const EXAMPLES: Example[] = [
  [[[6, 2]], 4, "pass^k is C(passes, k) / C(scored, k), and not the pass rate to the power of k."],
  [
    [
      [8, 0],
      [2, 6],
    ],
    4,
    "Work out pass^k for each case, and then take the mean. With under k passes it is 0.",
  ],
  [
    [
      [3, 1, 4],
      [7, 1],
    ],
    2,
    "Errors are left out, so cases differ in size. The pass rate is over all scored trials.",
  ],
  [
    [
      [2, 0, 6],
      [6, 2],
    ],
    4,
    "A case with under k scored trials has no pass^k. Leave it out of the mean.",
  ],
  [[[0, 0, 5]], 2, "Where nothing was measured there is no figure: neither 0 nor NaN."],
  [[[290, 10]], 8, "A factorial of 171 or more is Infinity. Multiply k fractions."],
  [[[299, 1]], 200, "A product of 200 large numbers is Infinity. Divide as you go."],
  [[[300, 0]], 300, "With exactly k scored trials a case counts, however large k is."],
  [[[0, 3]], 2, "A rate of 0 is a result, so it is not undefined."],
  [[], 1, "Where nothing was measured there is no figure: neither 0 nor NaN."],
];

export const summarises: Check = {
  id: "pass-hat-k",
  title: "the pass rate and pass^k are right",
  hints: [
    "pass^k is the chance that k trials, drawn from a case's scored ones without putting any back, all passed.",
    "For one case, multiply (passes - i) / (scored - i) for i from 0 to k - 1. Then take the mean over the cases that have k scored trials.",
  ],
  async run(world) {
    const summarise = await world.load(evalsLab, "summarise");
    const { random } = world;
    const draw = (most: number): Example => [
      Array.from({ length: random.int(1, 5) }, () => [
        random.int(0, most),
        random.int(0, 3),
        random.int(0, 2),
      ]),
      random.int(1, random.pick([3, most])),
      "Compare your code with the lesson's table of figures.",
    ];
    // Smallest first, so that the one reported can be worked out on paper.
    const drawn = [2, 9, 40, 295]
      .flatMap((most) => Array.from({ length: 50 }, () => draw(most)))
      .sort(([a], [b]) => trialsIn(a) - trialsIn(b));
    for (const [cases, k, advice] of [...EXAMPLES, ...drawn]) {
      const scores = cases.map((counts, index) => scoreOf(index, ...counts));
      const truth = truthOf(scores, k);
      const given: Partial<Evals.Summary> = Object(await summarise(scores, k));
      if (isNear(given.passRate, truth.passRate) && isNear(given.passHatK, truth.passHatK))
        continue;
      const figures = ({ passRate, passHatK }: typeof given): string =>
        `passRate ${showRate(passRate)} and passHatK ${showRate(passHatK)}`;
      throw new CheckFailure({
        expected: `With k = ${k}, and passes/failures/errors of ${countsOf(cases)}: ${figures(truth)}.`,
        happened: `Yours gave ${figures(given)}.`,
        file: fileOf(evalsLab, "summarise"),
        advice,
        hints: !isNear(given.passRate, truth.passRate)
          ? [
              "The pass rate is wrong, so start there. Errors are not scored trials.",
              "Divide all the passes by all the passes and failures. If there are none, give undefined.",
            ]
          : undefined,
      });
    }
  },
};
