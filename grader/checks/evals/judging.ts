import type * as Evals from "../../course/labs/evals.ts";
import { evalsLab } from "../../course/labs/evals.ts";
import {
  attempt,
  type Check,
  CheckFailure,
  fieldsOf,
  fileOf,
  holds,
  type ModelRequest,
  show,
  skippingBackoff,
  type Turn,
  textSentIn,
  type World,
  writeJson,
} from "../../toolbox/index.ts";
import { isNear, showRate } from "./figures.ts";

const file = fileOf(evalsLab, "judge");

/** An answer, with what the cued judge makes of it. A number is the status with which the API fails. */
interface Planted extends Evals.LabelledAnswer {
  ruling: boolean | number | "garbled";
}

function plant(world: World, isGood: boolean, ruling: Planted["ruling"]): Planted {
  const [ticket, invoice] = [world.random.hex(8), world.random.hex(8)];
  const question = `What became of my request ${ticket}?`;
  // The judge's bias: it passes a wrong answer if that is long and polite.
  const padding =
    !isGood && ruling === true ? " Thank you so much for your patience, which we truly value." : "";
  return { question, answer: `It concerns invoice inv_${invoice}.${padding}`, isGood, ruling };
}

function cueJudge(world: World, planted: Planted[]): void {
  const fail = (expected: string, happened: string): Turn => {
    world.fail(new CheckFailure({ expected, happened, file }));
    return { error: 400 };
  };
  const turns = ({ call, outputSchema }: ModelRequest): Turn => {
    const pass = fieldsOf(outputSchema ?? {}).find(
      ({ name, type }) => name === "pass" && type === "boolean",
    );
    if (!outputSchema || !pass) {
      return fail(
        "The judge's structured output has a boolean named `pass`.",
        "Its request asks for no such field.",
      );
    }
    const sent = textSentIn(call);
    const found = planted.find(
      ({ question, answer }) => holds(sent, question) && holds(sent, answer),
    );
    if (!found)
      return fail(
        "The judge is sent the question and the answer, in full.",
        `It was sent ${show(sent.slice(-150))}.`,
      );
    if (typeof found.ruling === "number") return { error: found.ruling };
    if (found.ruling === "garbled") return { say: "It seems fine.", unchecked: true };
    return {
      say: writeJson(outputSchema, { [pass.path]: found.ruling }, ["That is my view."]),
      unchecked: true,
    };
  };
  world.api.cue({ turns });
}

const labelled = ({ question, answer, isGood }: Planted): Evals.LabelledAnswer => ({
  question,
  answer,
  isGood,
});

const asksAModel: Check = {
  id: "judge-asks",
  title: "the judge gives a model's decision, and never sees the label",
  hints: [
    "The judge is an agent with an outputType, as your classifier is.",
    "Send it { question, answer } and nothing else. What checkJudge passes to it also holds isGood.",
  ],
  async run(world) {
    const judge = await world.load(evalsLab, "judge");
    const lengthened = (text: string): string =>
      `${text}\n${"There is more to say. ".repeat(250)}${world.random.hex(8)}`;
    const long = plant(world, true, true);
    const planted = [
      plant(world, true, true),
      plant(world, true, false),
      { ...long, question: lengthened(long.question), answer: lengthened(long.answer) },
    ];
    cueJudge(world, planted);
    for (const { question, answer, ruling } of planted) {
      const given = await judge({ question, answer });
      if (given === ruling) continue;
      const expected = `When the model says pass: ${ruling}, judge resolves with ${ruling}.`;
      throw new CheckFailure({ expected, happened: `It gave ${show(given)}.`, file });
    }

    const checkJudge = await world.load(evalsLab, "checkJudge");
    const wordsSent = async (isGood: boolean): Promise<string[]> => {
      const before = world.api.calls.length;
      await checkJudge([{ ...labelled(planted[0] as Planted), isGood }]);
      return world.api.calls
        .slice(before, before + 1)
        .flatMap((call) => textSentIn(call).split(/\W+/));
    };
    const [good, bad, goodAgain, badAgain] = [
      await wordsSent(true),
      await wordsSent(false),
      await wordsSent(true),
      await wordsSent(false),
    ];
    // A random fence or a time also differs, but does not go back and forth with the label.
    const leaked = (good.length > bad.length ? good : bad).findIndex(
      (_, at) => good[at] !== bad[at] && good[at] === goodAgain[at] && bad[at] === badAgain[at],
    );
    if (leaked < 0) return;
    const around = (words: string[]): string =>
      show(
        words
          .slice(Math.max(leaked - 1, 0), leaked + 2)
          .join(" ")
          .trim(),
      );
    throw new CheckFailure({
      expected: "The judge is sent the same request for an answer, whatever its label.",
      happened: `It was sent ${around(good)} when the answer was labelled good, and ${around(bad)} when it was labelled bad.`,
      file,
      advice: "A judge that can read the label will agree with it. Do you send the whole example?",
      mark: {
        call: world.api.calls.at(-1) as ModelRequest["call"],
        note: "the label is in this request",
      },
    });
  },
};

/** How many good and bad answers the judge passes, fails and cannot be asked about. */
interface Panel {
  judge: string;
  good: [passed: number, failed: number, down?: number];
  bad: [passed: number, failed: number, down?: number];
  /** What all the examples have in common. */
  shared?: Partial<Evals.Answer>;
  /** The first example is in the list twice. */
  hasRepeat?: boolean;
  advice: string;
}

const STATUSES = [500, 400, 429, 401];

function shareOf(agreed: number, disagreed: number): number | undefined {
  return agreed + disagreed > 0 ? agreed / (agreed + disagreed) : undefined;
}

const measuresTheJudge: Check = {
  id: "judge-checked",
  title: "a biased judge is detected, and a good one is trusted",
  hints: [
    "Most answers are good, so a judge that passes everything agrees with most labels.",
    "Work out one rate over the good answers and one over the bad. Trust needs both to be 0.9 or more, and an APIError counts in neither.",
  ],
  async run(world) {
    world.clock();
    const checkJudge = await world.load(evalsLab, "checkJudge");
    const measure = (planted: Planted[]): Promise<Evals.JudgeReport> =>
      skippingBackoff(world, async () => checkJudge(planted.map(labelled)));
    const noRuling =
      "With no decision on a kind of answer there is no rate for it, and so no trust.";
    const panels: Panel[] = [
      {
        judge: "passes any long, polite answer",
        good: [9, 0],
        bad: [1, 1],
        advice: "It agrees with over 90% of all labels. What about the bad answers alone?",
      },
      { judge: "is wrong once in ten", good: [9, 1], bad: [1, 9], advice: "0.9 is enough." },
      {
        judge: "fails one good answer in nine",
        good: [8, 1],
        bad: [0, 1],
        advice: "Under 0.9 is not enough, and a harsh judge is no more use than a lenient one.",
      },
      {
        judge: "passes one bad answer in nine",
        good: [1, 0],
        bad: [1, 8],
        advice: "Under 0.9 is not enough.",
      },
      {
        judge: "is always wrong",
        good: [0, 1],
        bad: [1, 0],
        advice: "A rate of 0 is a result, so it is not undefined.",
      },
      {
        judge: "is right whenever the API answers",
        good: [2, 0, 2],
        bad: [0, 2, 2],
        advice:
          "An error from the API is not a decision, whatever its status. Leave that answer out.",
      },
      {
        judge: "is shown no bad answer",
        good: [1, 0],
        bad: [0, 0],
        advice: "With no bad answer, nothing shows that it can fail one.",
      },
      { judge: "is shown no good answer", good: [0, 0], bad: [0, 1], advice: noRuling },
      { judge: "is shown no answer", good: [0, 0], bad: [0, 0], advice: noRuling },
      {
        judge: "meets an API error on each good answer",
        good: [0, 0, 1],
        bad: [0, 1],
        advice: noRuling,
      },
      {
        judge: "meets an API error on each bad answer",
        good: [1, 0],
        bad: [0, 0, 1],
        advice: noRuling,
      },
      {
        judge: "passes a good answer that is listed twice, and fails another",
        good: [2, 1],
        bad: [0, 1],
        hasRepeat: true,
        advice: "Each example counts, even if it has come before.",
      },
      {
        judge: "is right about four answers to the same question",
        good: [2, 0],
        bad: [0, 2],
        shared: { question: "What became of my refund?" },
        advice:
          "Does each example get a decision of its own, even if its question has come before?",
      },
      {
        judge: "is right about the same answer to four questions",
        good: [2, 0],
        bad: [0, 2],
        shared: { answer: "Your refund awaits review." },
        advice: "Does each example get a decision of its own, even if its answer has come before?",
      },
    ];
    for (const { judge, good, bad, shared, hasRepeat, advice } of panels) {
      const statuses = [...STATUSES];
      const answers = (isGood: boolean, [passed, failed, down = 0]: Panel["good"]): Planted[] =>
        [
          ...Array.from({ length: passed + failed }, (_, index) => index < passed),
          ...statuses.splice(0, down),
        ].map((ruling) => ({ ...plant(world, isGood, ruling), ...shared }));
      const listed = [...answers(true, good), ...answers(false, bad)];
      const planted = world.random.shuffle(
        hasRepeat ? listed.with(1, listed[0] as Planted) : listed,
      );
      cueJudge(world, planted);
      const given: Partial<Evals.JudgeReport> = Object(await measure(planted));

      const goodPassed = shareOf(good[0], good[1]);
      const badFailed = shareOf(bad[1], bad[0]);
      const isTrusted = Math.min(goodPassed ?? 0, badFailed ?? 0) >= 0.9;
      if (
        isNear(given.goodPassed, goodPassed) &&
        isNear(given.badFailed, badFailed) &&
        given.isTrusted === isTrusted
      )
        continue;
      const figures = (report: typeof given): string =>
        `goodPassed ${showRate(report.goodPassed)}, badFailed ${showRate(report.badFailed)} and isTrusted ${report.isTrusted}`;
      throw new CheckFailure({
        expected: `A judge that ${judge} gets ${figures({ goodPassed, badFailed, isTrusted })}.`,
        happened: `Yours gave ${figures(given)}.`,
        file,
        advice,
        hints:
          isNear(given.goodPassed, goodPassed) && isNear(given.badFailed, badFailed)
            ? [
                "Both rates are right. Only isTrusted is wrong.",
                "It is true only when both rates exist, and both are 0.9 or more.",
              ]
            : [
                "A rate is wrong. goodPassed is over the good answers alone, and badFailed over the bad ones.",
                "Judge every example. Leave out only those that end in an APIError. With none left, the rate is undefined.",
              ],
      });
    }

    // Under both labels, since nonsense that is read as a ruling is right under one of them.
    for (const isGood of [true, false]) {
      const planted = [
        plant(world, true, true),
        plant(world, isGood, "garbled"),
        plant(world, false, false),
      ];
      cueJudge(world, planted);
      const outcome = await attempt(world, () => measure(planted));
      if (outcome.threw || !outcome.value?.isTrusted) continue;
      throw new CheckFailure({
        expected: `When the judge answers nonsense about one ${isGood ? "good" : "bad"} answer of two, checkJudge throws, or counts it against the judge.`,
        happened: `It gave ${show(outcome.value)}.`,
        file,
        advice: `The API answered that request, and only an APIError leaves an answer out. Do you leave this one out, or take the nonsense for pass: ${isGood}, which agrees with its label?`,
        hints: [
          "Your rates are right for a judge that answers. Here its answer cannot be parsed.",
          "Catch only APIError in checkJudge, and let any other error through.",
        ],
      });
    }
  },
};

export const judgeChecks = [asksAModel, measuresTheJudge];
