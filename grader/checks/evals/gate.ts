// A gate is judged as a test is: by how often it errs, over many seeded pairs of runs.
import { createHash } from "node:crypto";
import type * as Evals from "../../course/labs/evals.ts";
import { evalsLab } from "../../course/labs/evals.ts";
import {
  type Check,
  CheckFailure,
  fileOf,
  forEachCase,
  show,
  type World,
} from "../../toolbox/index.ts";
import {
  type Build,
  buildsForErrors,
  buildsForNewCase,
  buildsForOneCase,
  buildsForZ,
} from "./builds.ts";
import { scoreOf } from "./figures.ts";

const file = fileOf(evalsLab, "gate");
const PAIRS = 200;
/** A test at the 5% level errs on more than this in fewer than one seed of ten thousand. */
const MOST_MISTAKES = 0.12;

interface Change {
  cases: number;
  trials: number;
  /** The model's true pass rates, in percent. */
  from: number;
  to: number;
  /** The share of the candidate's trials that the API cuts short, in percent. */
  errors?: number;
}

type Passes = (baseline: Evals.CaseScore[], candidate: Evals.CaseScore[]) => Promise<boolean>;

async function loadGate(world: World): Promise<Passes> {
  const gate = await world.load(evalsLab, "gate");
  return async (baseline, candidate) => {
    const result = await gate(baseline, candidate);
    if (typeof result?.passed === "boolean" && typeof result.reason === "string")
      return result.passed;
    throw new CheckFailure({
      expected: "gate gives { passed, reason }.",
      happened: `It gave ${show(result)}.`,
      file,
    });
  };
}

function simulate(
  { random }: World,
  { cases, trials }: Change,
  rate: number,
  errorRate = 0,
): Evals.CaseScore[] {
  const errors = Math.round((trials * errorRate) / 100);
  const scored = trials - errors;
  // One draw is stretched to a byte of luck for each trial.
  const luck = createHash("shake256", { outputLength: cases * scored })
    .update(random.hex(16))
    .digest();
  return Array.from({ length: cases }, (_, index) => {
    let passes = 0;
    for (let trial = 0; trial < scored; trial++) {
      if ((luck[index * scored + trial] as number) < 2.56 * rate) passes++;
    }
    return scoreOf(index, passes, scored - passes, errors);
  });
}

async function expectEach(passes: Passes, builds: Build[], advice: string): Promise<void> {
  await forEachCase(
    builds,
    ({ change }) => `when ${change}`,
    async ({ baseline, candidate, shouldPass }) => {
      if ((await passes(baseline, candidate)) === shouldPass) return;
      throw new CheckFailure({
        expected: `The build ${shouldPass ? "passes" : "fails"}.`,
        happened: `Your gate ${shouldPass ? "failed" : "passed"} it.`,
        file,
        advice,
      });
    },
  );
}

async function expectRulings(
  world: World,
  changes: Change[],
  shouldPass: boolean,
  advice: string,
): Promise<void> {
  const passes = await loadGate(world);
  for (const change of changes) {
    const { cases, trials, from, to, errors } = change;
    let mistakes = 0;
    for (let pair = 0; pair < PAIRS; pair++) {
      const passed = await passes(
        simulate(world, change, from),
        simulate(world, change, to, errors),
      );
      if (passed !== shouldPass) mistakes++;
    }
    if (mistakes <= MOST_MISTAKES * PAIRS) continue;
    const model = from === to ? `stays at ${from}%` : `goes from ${from}% to ${to}%`;
    const outage = errors ? `, and the API fails in ${errors}% of the trials` : "";
    throw new CheckFailure({
      expected: `With ${cases} cases of ${trials} trials, when the model's true pass rate ${model}${outage}, the build nearly always ${shouldPass ? "passes" : "fails"}.`,
      happened: `Your gate ${shouldPass ? "failed" : "passed"} ${mistakes} of ${PAIRS} such builds.`,
      file,
      advice,
    });
  }
  await expectEach(
    passes,
    buildsForZ(world).filter((build) => build.shouldPass === shouldPass),
    "Compare your z with the lesson's. Each run has its own number of scored trials, and its pass rate is over all of them. The baseline's errors count for nothing.",
  );
}

const letsNoiseThrough: Check = {
  id: "gate-noise",
  title: "the gate passes a build that differs only by chance",
  hints: [
    "Two runs of one model differ, and the fewer the trials, the more.",
    "Divide the drop by its standard error, and fail only above about 2.3. Do not divide by a standard error of 0.",
  ],
  run: (world) =>
    expectRulings(
      world,
      [
        { cases: 6, trials: 5, from: 75, to: 75 },
        { cases: 20, trials: 10, from: 85, to: 85 },
        { cases: 40, trials: 3, from: 60, to: 60 },
        { cases: 12, trials: 10, from: 100, to: 100 },
        { cases: 20, trials: 10, from: 70, to: 90 },
        { cases: 30, trials: 21, from: 90, to: 90, errors: 19 },
      ],
      true,
      "Does your limit widen when there are few trials? Only a drop counts. An error is no failure, and the 20% is of all trials, errors included.",
    ),
};

const catchesRegression: Check = {
  id: "gate-regression",
  title: "the gate catches a real regression",
  hints: [
    "With thousands of trials, a few points are no accident.",
    "No fixed number of points suits both 30 trials and 2,000. Use the lesson's z.",
  ],
  run: (world) =>
    expectRulings(
      world,
      [
        { cases: 20, trials: 10, from: 90, to: 70 },
        { cases: 6, trials: 5, from: 95, to: 35 },
        { cases: 100, trials: 20, from: 90, to: 84 },
      ],
      false,
      "Does your limit narrow when there are many trials?",
    ),
};

const catchesBlindSpots: Check = {
  id: "gate-blind-spots",
  title: "the gate fails one broken case, and a run that measured too little",
  hints: [
    "The pass rate can stay level while one kind of customer is always failed, or while the API is down.",
    "Before the z: fail if over 20% of the candidate's trials are errors, and compare each case with the baseline's of the same id.",
  ],
  async run(world) {
    const passes = await loadGate(world);
    await expectEach(
      passes,
      buildsForErrors(),
      "The limit is over 20% of all the candidate's trials together, errors included. Within it, an error counts for nothing.",
    );
    await expectEach(
      passes,
      buildsForOneCase(world),
      "A case is broken if it had no failure and now has no pass, with 10 or more scored trials in each run, whatever the pass rate does. Do you find it by its id, and leave its errors out?",
    );
    await expectEach(
      passes,
      buildsForNewCase(),
      "The 20% is of all the candidate's trials, those of a case that the baseline lacks included.",
    );
  },
};

export const gateChecks = [letsNoiseThrough, catchesRegression, catchesBlindSpots];
