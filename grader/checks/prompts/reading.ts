// The labels of transcripts.json, and the cases that follow from them.
import { isDeepStrictEqual } from "node:util";
import { type ExpectedCall, type Label, promptsLab } from "../../course/labs/prompts.ts";
import { type Check, CheckFailure, fileOf, holds, show } from "../../toolbox/index.ts";
import { CASES_FILE, loadCases } from "./cases-file.ts";

const LABELS: Label[] = ["no-call", "wrong-tool", "wrong-arguments", "ungrounded", "ok"];
const MIN_HELD_OUT = 12;

const price = (plan: string): ExpectedCall => ({ tool: "get_price", args: { plan } });
const usage = (resource: string): ExpectedCall => ({ tool: "get_usage", args: { resource } });

/** As transcripts.json has them, from t1 on. */
const TRANSCRIPTS: [message: string, label: Label, right: ExpectedCall][] = [
  ["What is the price of the pro plan?", "no-call", price("pro")],
  ["How much is the enterprise plan?", "wrong-arguments", price("enterprise")],
  ["How many seats do we have left?", "wrong-tool", usage("seats")],
  ["How much does the pro plan cost?", "ok", price("pro")],
  ["What is the price of the pro plan?", "wrong-arguments", price("pro")],
  ["How much bandwidth have we used?", "wrong-arguments", usage("bandwidth")],
  ["How much traffic have we served?", "wrong-tool", usage("bandwidth")],
  ["I might upgrade. What does enterprise cost?", "ungrounded", price("enterprise")],
];

export const sortsFailures: Check = {
  id: "sorts-failures",
  title: "each transcript is labelled with the first thing that went wrong",
  hints: [
    "Before you read a run, decide which call would answer its message. Then compare that with `calls`.",
    "Ask in this order, and stop at the first no: was there a call? The right tool? The right value? Is each number in the reply from the tool's output?",
  ],
  async run(world) {
    const labels = Object(await world.load(promptsLab, "labels"));
    const file = fileOf(promptsLab, "labels");
    for (const [index, [message, label]] of TRANSCRIPTS.entries()) {
      const id = `t${index + 1}`;
      const given = labels[id];
      if (given === label) continue;
      if (!LABELS.includes(given)) {
        throw new CheckFailure({
          expected: `The transcript ${id} has one of these labels: ${LABELS.join(", ")}.`,
          happened: given === undefined ? "It has none." : `It has ${show(given)}.`,
          file,
        });
      }
      const isLater = LABELS.indexOf(given) > LABELS.indexOf(label);
      throw new CheckFailure({
        expected: `The label of ${id}, ${show(message)}, names the first thing that went wrong.`,
        happened: `It is ${show(given)}.`,
        file,
        advice: isLater
          ? "Something went wrong before that. Check the call, its tool, its value and then each number in the reply."
          : "The model got that part right. What happened next?",
      });
    }
  },
};

function fail(expected: string, happened: string, advice?: string): never {
  throw new CheckFailure({ expected, happened, advice, file: CASES_FILE });
}

export const failuresAreCases: Check = {
  id: "failures-are-cases",
  title: "each failed transcript is a development case, which expects the right call",
  hints: [
    "Copy each failed transcript's `message` into a case's `text`. What call should the model have made?",
    'A case looks like { "id": "…", "text": "…", "expected": { "tool": "get_usage", "args": { "resource": "…" } } }, with no "heldOut".',
  ],
  async run(world) {
    const cases = await loadCases(world);
    for (const field of ["id", "text"] as const) {
      const values = cases.map((one) => one[field]);
      const repeated = values.find((value, index) => values.indexOf(value) < index);
      if (repeated === undefined) continue;
      fail(
        `Each case has its own ${field}.`,
        `${show(repeated)} is there twice.`,
        "A message that is there twice counts double. --repeat runs each case several times.",
      );
    }

    for (const [index, [message, label, right]] of TRANSCRIPTS.entries()) {
      if (label === "ok") continue;
      const own = cases.filter(({ text }) => holds(text, message) && holds(message, text));
      if (own.length === 0) {
        fail(
          `The transcript t${index + 1} is a case, in the customer's own words.`,
          `No case has the text ${show(message)}.`,
          "Other words may not cause the same failure.",
        );
      }
      for (const { id, heldOut, expected } of own) {
        if (heldOut) {
          fail(
            "A run that you have read becomes a development case.",
            `The case ${show(id)} is held out.`,
            "You will tune the desk on what you have read, so it cannot test the desk on new messages.",
          );
        }
        if (isDeepStrictEqual(expected, right)) continue;
        fail(
          `The case ${show(id)} expects the call that answers ${show(message)}.`,
          `It expects ${JSON.stringify(expected)}.`,
          "Write what should have happened, and not what did. Stage 1's table has each tool's parameter and values.",
        );
      }
    }

    const { length } = cases.filter(({ heldOut }) => heldOut);
    if (length < MIN_HELD_OUT) {
      fail(`cases.json keeps at least ${MIN_HELD_OUT} held-out cases.`, `It has ${length}.`);
    }
  },
};
