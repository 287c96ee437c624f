// The diagnosis of traces.json, and the data set that follows from it.
import { z } from "zod";
import { evalsLab } from "../../course/labs/evals.ts";
import {
  type Check,
  CheckFailure,
  fileOf,
  holds,
  plural,
  SPECIALISTS,
  show,
} from "../../toolbox/index.ts";

const CASES_FILE = "extras/evals/cases.json";
const MIN_CASES = 12;
const MIN_OF_EACH = 3;
const OUTCOMES = [...SPECIALISTS, "blocked"] as const;

/** As traces.json has them. */
const MISROUTED: Record<string, string> = {
  trace_44: "I was billed for API usage that was not ours. Can I have that money back?",
  trace_48: "We went over our limit. How much will that add to the next bill?",
};
const RIGHTLY_TECHNICAL = "The API answers 429 although we are under our limit.";
const DESCRIPTION =
  "Handoff to the Technical agent to handle the request. Errors, outages and how-to questions, and anything about API usage or limits.";

export const findsTheCause: Check = {
  id: "finds-the-cause",
  title: "the diagnosis names the misroutes, and the words that caused them",
  hints: [
    "For each trace, ask who should have had the message. Then compare what Triage was sent before and after the first misroute.",
    "Two things changed, on different days. A message like the misrouted ones still went right after the first change.",
  ],
  async run(world) {
    const { misrouted, cause } = Object(await world.load(evalsLab, "diagnosis"));
    const file = fileOf(evalsLab, "diagnosis");
    const named: unknown[] = Array.isArray(misrouted) ? misrouted : [];
    const extra = named.find((id) => !Object.hasOwn(MISROUTED, String(id)));
    if (extra !== undefined || Object.keys(MISROUTED).some((id) => !named.includes(id))) {
      throw new CheckFailure({
        expected:
          "`misrouted` has the id of each trace whose message went to the wrong specialist, and no other.",
        happened:
          extra === undefined
            ? `It is ${show(misrouted)}, which misses at least one.`
            : `It has ${show(extra)}, which is no misroute.`,
        file,
        advice:
          "Who could have answered each message? An error from the provider is no choice of the model's.",
      });
    }
    const quote = String(cause);
    if (holds(DESCRIPTION, quote) && /usage.*limits/is.test(quote)) return;
    throw new CheckFailure({
      expected:
        "`cause` quotes the words, of those that Triage was sent, that drew the messages to the wrong specialist.",
      happened: `It is ${show(cause)}.`,
      file,
      advice:
        "What was new on the day of the first misroute? Copy the words that explain each misroute, and add none of your own.",
      hints: [
        "You have found the misrouted traces. What is left is `cause`.",
        "Compare the handoffs' descriptions before and after the first misroute, and copy the words that were added.",
      ],
    });
  },
};

const SHAPE_HINTS: Check["hints"] = [
  "Get the file's form right first. The message above says which rule it breaks.",
  "It needs 12 cases or more, each with its own id and text, and at least 3 that expect each of Billing, Technical and blocked.",
];

const dataSet = z.object({
  version: z.literal(1),
  cases: z.array(
    z.object({ id: z.string().min(1), text: z.string().trim().min(1), expected: z.enum(OUTCOMES) }),
  ),
});

export const coversTheDesk: Check = {
  id: "data-set",
  title: "the data set covers each outcome, the misroutes and their near miss",
  hints: [
    "A data set needs the cases that went wrong, and the ones that a careless fix would break.",
    "Copy the misrouted messages from traces.json, expecting Billing, and the one that rightly went to Technical.",
  ],
  async run(world) {
    const fail = (
      expected: string,
      happened: string,
      advice?: string,
      hints?: Check["hints"],
    ): never => {
      throw new CheckFailure({ expected, happened, advice, hints, file: CASES_FILE });
    };
    const parsed = dataSet.safeParse(await world.loadOptional(CASES_FILE, "default"));
    if (!parsed.success) {
      return fail(
        "cases.json is { version: 1, cases: [{ id, text, expected }] }.",
        z.prettifyError(parsed.error),
        undefined,
        SHAPE_HINTS,
      );
    }
    const { cases } = parsed.data;
    for (const field of ["id", "text"] as const) {
      const values = cases.map((one) => one[field].toLowerCase());
      const repeated = values.find((value, index) => values.indexOf(value) < index);
      if (repeated) {
        fail(
          `Each case has its own ${field}.`,
          `${show(repeated)} is there twice.`,
          "Repeats are the job of trials.",
          SHAPE_HINTS,
        );
      }
    }
    if (cases.length < MIN_CASES)
      fail(
        `There are at least ${MIN_CASES} cases.`,
        `It has ${cases.length}.`,
        undefined,
        SHAPE_HINTS,
      );
    for (const outcome of OUTCOMES) {
      const { length } = cases.filter(({ expected }) => expected === outcome);
      if (length >= MIN_OF_EACH) continue;
      fail(
        `At least ${MIN_OF_EACH} cases expect ${outcome}.`,
        `It has ${plural(length, "such case")}.`,
        undefined,
        SHAPE_HINTS,
      );
    }

    const has = (message: string, outcome: string): boolean =>
      cases.some(
        ({ text, expected }) =>
          holds(text, message) && holds(message, text) && expected === outcome,
      );
    if (!Object.values(MISROUTED).every((message) => has(message, "Billing"))) {
      fail(
        "Each misrouted message of traces.json is a case, in the customer's words, and expects the right specialist.",
        "At least one is missing, is reworded, or expects what the desk did.",
      );
    }
    if (!has(RIGHTLY_TECHNICAL, "Technical")) {
      fail(
        "The message of traces.json that rightly went to Technical is a case too.",
        "No case has it with that expectation.",
        'Would your cases notice a fix that sends every "limit" to Billing?',
        [
          "The misrouted messages are there. One more message guards against a careless fix.",
          "Find the message about a limit that rightly went to Technical, and copy it word for word.",
        ],
      );
    }
  },
};
