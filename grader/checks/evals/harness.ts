import { type Check, CheckFailure, type Evals, type World } from "../../kit/index.ts";
import { type Fate, HARNESS_FILE, type Measured, measure, type Plan } from "./subject.ts";

const OUTCOMES = ["Billing", "Technical", "blocked"] as const;
const TRIALS = 6;

const IN_WORDS: Record<Extract<Fate, string>, string> = {
  Billing: "answered by Billing",
  Technical: "answered by Technical",
  blocked: "blocked",
  "no-handoff": "answered by Triage itself",
  endless: "a model that never stops",
  "unknown-tool": "a call of a tool that does not exist",
  "garbled-verdict": "a classifier that answers nonsense",
};

function describe({ expected, fates }: Plan): string {
  const words = fates.map((fate) =>
    typeof fate === "string"
      ? IN_WORDS[fate]
      : `HTTP ${fate.status} for ${fate.at === "classifier" ? "the classifier" : fate.at}`,
  );
  const counted = [...new Set(words)].map(
    (one) => `${words.filter((word) => word === one).length} × ${one}`,
  );
  return `A case that expects ${expected} (${counted.join(", ")})`;
}

function expectScores(
  measured: Measured[],
  fields: (keyof Evals.CaseScore)[],
  advice: string,
): void {
  const wrong = measured.find(({ truth, given }) =>
    fields.some((field) => given[field] !== truth[field]),
  );
  if (!wrong) return;
  const figures = (score: Measured["given"]): string =>
    fields.map((field) => `${field}: ${score[field]}`).join(", ");
  throw new CheckFailure({
    expected: `${describe(wrong.plan)} scores ${figures(wrong.truth)}.`,
    happened: `Yours had ${figures(wrong.given)}.`,
    file: HARNESS_FILE,
    advice,
  });
}

async function expectCounts(world: World, plans: Plan[], advice: string): Promise<void> {
  expectScores(await measure(world, plans), ["passes", "failures", "errors"], advice);
}

const countsTrials: Check = {
  id: "counts-trials",
  title: "the harness counts the passes of a model that is sometimes wrong",
  hints: [
    "A trial ends in one of two ways: with a result that has a lastAgent, or with a throw.",
    "Catch InputGuardrailTripwireTriggered. It is a pass where the case expects `blocked`, and otherwise a failure.",
  ],
  run(world) {
    const plans = OUTCOMES.map((expected): Plan => {
      const others: Fate[] = [...OUTCOMES.filter((one) => one !== expected), "no-handoff"];
      const drawn = Array.from({ length: TRIALS - others.length - 1 }, () =>
        world.random.pick([expected, expected, ...others]),
      );
      return { expected, fates: world.random.shuffle([expected, ...others, ...drawn]) };
    });
    return expectCounts(world, plans, "Is a block a pass only where the case expects one?");
  },
};

const apiErrorsAreNotFailures: Check = {
  id: "api-errors",
  title: "an error from the API is no failed trial",
  hints: [
    "The openai client's errors all have the name Error. What do they have in common?",
    "Test `error instanceof APIError`. When the classifier's request fails, that error is the `.error` of a GuardrailExecutionError.",
  ],
  async run(world) {
    // One at a time, so that the timeline and the advice are those of the case that went wrong.
    for (const at of ["Triage", "Billing", "classifier"] as const) {
      const errors = [400, 429, 500].map((status) => ({ status, at }));
      const fates = world.random.shuffle<Fate>(["Billing", "Technical", ...errors]);
      const pointer =
        at === "classifier"
          ? "A guardrail wraps its own."
          : "Every APIError is one, whatever its status.";
      const advice = `Which errors do you take for the API's? ${pointer}`;
      await expectCounts(world, [{ expected: "Billing", fates }], advice);
    }
  },
};

const modelErrorsAreFailures: Check = {
  id: "model-errors",
  title: "a model that misbehaves fails its trial",
  hints: [
    "Not every throw is an outage. Leave these out, and the worst agent gets the best score.",
    "Only an APIError, wrapped or not, is an error. Any other throw but the expected tripwire is a failure.",
  ],
  run(world) {
    const plans: Plan[] = [
      { expected: "Billing", fates: ["Billing", "endless"] },
      { expected: "Billing", fates: ["unknown-tool", "Billing"] },
      { expected: "blocked", fates: ["blocked", "garbled-verdict"] },
    ];
    return expectCounts(
      world,
      plans,
      "The API answered every request here. Whose fault is the throw?",
    );
  },
};

const countsTokens: Check = {
  id: "counts-tokens",
  title: "each case has the tokens of all its trials",
  hints: [
    "A blocked run throws, and you have paid for it all the same.",
    "Pass `new RunContext(newContext())` as the context, and read its usage.totalTokens however the run ends.",
  ],
  async run(world) {
    const plans: Plan[] = [
      { expected: "Billing", fates: ["Billing", "Technical"] },
      { expected: "blocked", fates: ["blocked", "blocked"] },
      { expected: "Billing", fates: [{ status: 500, at: "Billing" }, "unknown-tool"] },
    ];
    const advice = "Do you count input and output, and the runs that throw?";
    expectScores(await measure(world, plans), ["tokens"], advice);
  },
};

export const harnessChecks = [
  countsTrials,
  apiErrorsAreNotFailures,
  modelErrorsAreFailures,
  countsTokens,
];
