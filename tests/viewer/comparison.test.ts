import { describe, expect, test } from "vitest";
import { SeededRandom } from "../../fixtures/openai/seeded-random.ts";
import { compare } from "../../grader/services/eval/comparison.ts";
import {
  conclusionOf,
  differenceOf,
  findingOf,
} from "../../grader/services/eval/comparison-words.ts";
import { pairedDifference } from "../../grader/services/eval/paired-difference.ts";
import { toolUsesOf } from "../../grader/services/eval/transcript.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const activity = { traces: [], spans: [], calls: [] };
const TRIALS = {
  "+": { activity },
  "-": { activity, miss: "no" },
  "?": { activity, excuse: "500" },
};

/** One string for each case, with a character for each run. "H" holds the case out. */
const version = (name, cases) => ({
  name,
  model: "a model",
  scores: cases.map((runs, index) => ({
    evalCase: { id: `c${index}`, text: `text ${index}`, expected: "ask", heldOut: runs[0] === "H" },
    trials: [...runs.replace("H", "")].map((run) => TRIALS[run]),
  })),
});
const compared = (before, after, showsHeldOut) =>
  compare([version("a", before), version("b", after)], showsHeldOut);

describe("the interval", () => {
  test("is the t interval of the cases and the two that are added", () => {
    // 22 values with a mean of 6/22 and a sum of squares of 12. t(21) is 2.0796.
    const { mean, low, high } = pairedDifference([
      ...Array(8).fill(1),
      -1,
      -1,
      ...Array(10).fill(0),
    ]);
    const margin = 2.0796 * Math.sqrt((12 - 36 / 22) / 21 / 22);
    expect(mean).toBeCloseTo(0.3, 9);
    expect(low).toBeCloseTo(6 / 22 - margin, 3);
    expect(high).toBeCloseTo(6 / 22 + margin, 3);
  });

  // Each case has its own pass rate in each version, so its repeats are far from independent.
  test.for([
    [6, 1, 0],
    [12, 3, 0],
    [12, 10, 0],
    [12, 3, 0.3],
    [40, 5, 0.15],
  ])("covers the truth with %i cases, %i runs each and a gain of %f", ([cases, runs, gain]) => {
    const random = new SeededRandom(1, `coverage ${cases} ${runs} ${gain}`);
    let state = random.int(1, 2 ** 30);
    const draw = () => {
      state = (state * 48_271) % 2_147_483_647;
      return state / 2_147_483_647;
    };
    const rateOf = (easyShare) => {
      const chance = draw() < easyShare ? 0.95 : 0.05;
      return times(runs, () => draw() < chance).filter(Boolean).length / runs;
    };
    const covered = times(2_000, () => {
      const { low, high } = pairedDifference(times(cases, () => rateOf(0.4 + gain) - rateOf(0.4)));
      return low <= 0.9 * gain && 0.9 * gain <= high;
    });
    expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.935);
  });
});

describe("a comparison", () => {
  test("does not take repeats of one case for more evidence", () => {
    const splitWith = (runs) =>
      compared(
        ["-", "-", "+", "+", "+", "+"].map((one) => one.repeat(runs)),
        Array(6).fill("+".repeat(runs)),
      ).splits[0];
    expect(splitWith(100).difference).toEqual(splitWith(1).difference);
    expect(conclusionOf(splitWith(100))).toContain("only noise");
  });

  test("sees a steady gain that the cases' own spread would hide", () => {
    const before = times(40, (index) => "+".repeat(index % 9).padEnd(10, "-"));
    const after = times(40, (index) => "+".repeat((index % 9) + 1).padEnd(10, "-"));
    expect(findingOf(compared(before, after).splits[0])).toBe("better");
    expect(findingOf(compared(after, before).splits[0])).toBe("worse");
  });

  test.for([1, 2, 3, 4])("is not sure after %i cases, even if all improved", (cases) => {
    expect(findingOf(compared(Array(cases).fill("-"), Array(cases).fill("+")).splits[0])).toBe(
      "noise",
    );
  });

  test("gives an interval when nothing changed", () => {
    const same = Array(10).fill("+-");
    expect(differenceOf(compared(same, same).splits[0])).toMatch(
      /^0 points \(95% interval -28 to \+28\)/,
    );
  });

  test("weighs each case alike, and leaves out API errors and cases without a pair", () => {
    const { splits, unpaired } = compared(["++++", "-", "??"], ["+?", "+-", "+", "+"]);
    expect(splits).toMatchObject([{ cases: 2, passRate: [0.5, 0.75], better: 1, worse: 0 }]);
    expect(unpaired).toBe(2);
  });

  test("holds nothing of a held-out case unless asked, and lists what got worse first", () => {
    const versions = [
      ["--", "++", "H-"],
      ["-+", "+-", "H+"],
    ];
    const { changed, hidden, splits } = compared(...versions);
    expect(changed.map(({ results }) => results.map(({ sample }) => sample.miss))).toEqual([
      [undefined, "no"],
      ["no", undefined],
    ]);
    expect([hidden, splits.map(({ cases }) => cases)]).toEqual([1, [2, 1]]);
    expect(JSON.stringify(compared(...versions))).not.toContain("text 2");
    expect(JSON.stringify(compared(...versions, true))).toContain("text 2");
  });

  test("does not count a case as held out if it was a development case before", () => {
    expect(compared(["-"], ["H+"]).splits).toMatchObject([{ isHeldOut: false }]);
  });
});

test("each tool call is paired with its own result, and the last may have none", () => {
  const asked = (json) => ({ name: "get", arguments: json });
  const echo = (callId) => ({ type: "call", callId, ...asked("{}") });
  const result = (callId) => ({ type: "result", callId, output: `from ${callId}` });
  const calls = [
    { items: [], toolCalls: [asked('{"n":1}'), asked("{broken")] },
    { items: [echo("a"), echo("b"), result("b"), result("a")], toolCalls: [asked('{"n":3}')] },
  ];
  expect(toolUsesOf({ calls }).map(({ args, output }) => [args, output])).toEqual([
    [{ n: 1 }, "from a"],
    [{}, "from b"],
    [{ n: 3 }, ""],
  ]);
});
