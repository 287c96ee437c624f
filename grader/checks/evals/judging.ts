import {
  type Check,
  CheckFailure,
  type Evals,
  evalsLab,
  fieldsOf,
  fileOf,
  type ModelRequest,
  show,
  type Turn,
  textSentIn,
  type World,
  writeJson,
} from "../../kit/index.ts";
import { isNear, showRate } from "./figures.ts";

const file = fileOf(evalsLab, "judge");

/** An answer, with what the cued judge makes of it. "down" is an error from the API. */
interface Staged extends Evals.LabelledAnswer {
  ruling: boolean | "down";
}

function stage(world: World, isGood: boolean, ruling: Staged["ruling"]): Staged {
  const [ticket, invoice] = [world.random.hex(8), world.random.hex(8)];
  const question = `What became of my request ${ticket}?`;
  // The judge's bias: it passes a wrong answer if that is long and polite.
  const padding =
    !isGood && ruling ? " Thank you so much for your patience, which we truly value." : "";
  return { question, answer: `It concerns invoice inv_${invoice}.${padding}`, isGood, ruling };
}

function cueJudge(world: World, staged: Staged[]): void {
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
    const found = staged.find(
      ({ question, answer }) => sent.includes(question) && sent.includes(answer),
    );
    if (!found)
      return fail(
        "The judge is sent the question and the answer.",
        `It was sent ${show(sent.slice(-150))}.`,
      );
    if (found.ruling === "down") return { error: 500 };
    return {
      say: writeJson(outputSchema, { [pass.path]: found.ruling }, ["That is my view."]),
      unchecked: true,
    };
  };
  world.api.cue({ turns });
}

const unstaged = ({ question, answer, isGood }: Staged): Evals.LabelledAnswer => ({
  question,
  answer,
  isGood,
});

const asksAModel: Check = {
  id: "judge-asks",
  title: "the judge gives a model's ruling, and never sees the label",
  hints: [
    "The judge is an agent with an outputType, as your classifier is.",
    "Send it { question, answer } and nothing else. What checkJudge passes to it also holds isGood.",
  ],
  async run(world) {
    const judge = await world.load(evalsLab, "judge");
    const staged = [stage(world, true, true), stage(world, true, false)];
    cueJudge(world, staged);
    for (const { question, answer, ruling } of staged) {
      const given = await judge({ question, answer });
      if (given === ruling) continue;
      const expected = `When the model says pass: ${ruling}, judge resolves with ${ruling}.`;
      throw new CheckFailure({ expected, happened: `It gave ${show(given)}.`, file });
    }

    const checkJudge = await world.load(evalsLab, "checkJudge");
    const wordsSent = async (isGood: boolean): Promise<string[]> => {
      const before = world.api.calls.length;
      await checkJudge([{ ...unstaged(staged[0] as Staged), isGood }]);
      return world.api.calls
        .slice(before, before + 1)
        .flatMap((call) => textSentIn(call).split(/\W+/));
    };
    const [good, again, bad] = [
      await wordsSent(true),
      await wordsSent(true),
      await wordsSent(false),
    ];
    // A word that differs between two equal calls is a random fence or a time, and no label.
    const leaked = good.findIndex(
      (word, at) => word === again[at] && word !== bad[at] && !/\d/.test(word),
    );
    if (leaked < 0) return;
    throw new CheckFailure({
      expected: "The judge is sent the same request for an answer, whatever its label.",
      happened: `It was sent ${show(good.slice(Math.max(leaked - 1, 0), leaked + 1).join(" "))} only when the answer was labelled good.`,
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
  advice: string;
}

const measuresTheJudge: Check = {
  id: "judge-checked",
  title: "a biased judge is found out, and a sound one is trusted",
  hints: [
    "Most answers are good, so a judge that passes everything agrees with most labels.",
    "Work out one rate over the good answers and one over the bad. Trust needs both to be 0.9 or more, and an APIError counts in neither.",
  ],
  async run(world) {
    const checkJudge = await world.load(evalsLab, "checkJudge");
    const fooled = world.random.int(1, 2);
    const panels: Panel[] = [
      {
        judge: "passes any long, polite answer",
        good: [18, 0],
        bad: [fooled, 1],
        advice: "It agrees with over 90% of all labels. What about the bad answers alone?",
      },
      {
        judge: "fails short answers",
        good: [2, world.random.int(1, 3)],
        bad: [0, 3],
        advice: "A harsh judge is no more use than a lenient one.",
      },
      { judge: "errs once in ten", good: [9, 1], bad: [0, 3], advice: "0.9 is enough." },
      {
        judge: "is right whenever the API answers",
        good: [3, 0, 1],
        bad: [0, 2, 1],
        advice: "An error from the API is no ruling. Leave that answer out.",
      },
      {
        judge: "is shown no bad answer",
        good: [3, 0],
        bad: [0, 0],
        advice: "With no bad answer, nothing shows that it can fail one.",
      },
      {
        judge: "is right about four answers to the same question",
        good: [2, 0],
        bad: [0, 2],
        shared: { question: "What became of my refund?" },
        advice: "Does each example get a ruling of its own, even if its question has come before?",
      },
      {
        judge: "is right about the same answer to four questions",
        good: [2, 0],
        bad: [0, 2],
        shared: { answer: "Your refund awaits review." },
        advice: "Does each example get a ruling of its own, even if its answer has come before?",
      },
    ];
    for (const { judge, good, bad, shared, advice } of panels) {
      const answers = (isGood: boolean, counts: Panel["good"]): Staged[] =>
        ([true, false, "down"] as const).flatMap((ruling, index) =>
          Array.from({ length: counts[index] ?? 0 }, () => ({
            ...stage(world, isGood, ruling),
            ...shared,
          })),
        );
      const staged = world.random.shuffle([...answers(true, good), ...answers(false, bad)]);
      cueJudge(world, staged);
      const given: Partial<Evals.JudgeReport> = Object(await checkJudge(staged.map(unstaged)));

      const goodPassed = good[0] / (good[0] + good[1]);
      const badFailed = bad[0] + bad[1] > 0 ? bad[1] / (bad[0] + bad[1]) : undefined;
      const isTrusted = Math.min(goodPassed, badFailed ?? 0) >= 0.9;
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
      });
    }
  },
};

export const judgeChecks = [asksAModel, measuresTheJudge];
