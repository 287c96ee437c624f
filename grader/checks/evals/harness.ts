import type * as Evals from "../../course/labs/evals.ts";
import { type Check, CheckFailure, type World } from "../../toolbox/index.ts";
import { type Fate, HARNESS_FILE, type Measured, measure, type Plan } from "./subject.ts";

const OUTCOMES = ["Billing", "Technical", "blocked"] as const;
const TRIALS = 6;
const MISHAPS: Fate[] = ["endless", "unknown-tool", "garbled-verdict", "crash"];

const IN_WORDS: Record<Extract<Fate, string>, string> = {
  Billing: "answered by Billing",
  Technical: "answered by Technical",
  blocked: "blocked",
  "no-handoff": "answered by Triage itself",
  endless: "a model that never stops",
  "unknown-tool": "a call of a tool that does not exist",
  "garbled-verdict": "a classifier that answers nonsense",
  crash: "a plain Error from the desk's own code",
};

function describe({ expected, fates }: Plan): string {
  const words = fates.map((fate) =>
    typeof fate === "string"
      ? IN_WORDS[fate]
      : `${typeof fate.status === "number" ? "HTTP " : ""}${fate.status} for ${fate.at === "classifier" ? "the classifier" : fate.at}`,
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
  async run(world) {
    const plans = OUTCOMES.map((expected): Plan => {
      const others: Fate[] = [...OUTCOMES.filter((one) => one !== expected), "no-handoff"];
      const drawn = Array.from({ length: TRIALS - others.length - 1 }, () =>
        world.random.pick([expected, expected, ...others]),
      );
      return { expected, fates: world.random.shuffle([expected, ...others, ...drawn]) };
    });
    await expectCounts(world, plans, "Is a block a pass only where the case expects one?");
    // 13 fills no batch of a likely size. A block is the cheapest trial.
    for (const length of [1, 13]) {
      const fates = Array.from({ length }, (): Fate => "blocked");
      const advice = "Is each trial counted once, and does each call of runEval start from 0?";
      await expectCounts(world, [{ expected: "blocked", fates }], advice);
    }
  },
};

const apiErrorsAreNotFailures: Check = {
  id: "api-errors",
  about: { named: /api|outage/i },
  title: "an error from the API is no failed trial",
  hints: [
    "The openai client's errors all have the name Error. What do they have in common?",
    "Test `error instanceof APIError`. When the classifier's request fails, that error is the `.error` of a GuardrailExecutionError.",
  ],
  async run(world) {
    // One at a time, so that the timeline and the advice are those of the case that went wrong.
    for (const at of ["Triage", "Billing", "classifier"] as const) {
      const errors = ([400, 429, 500, "no connection"] as const).map((status) => ({
        status,
        at,
      }));
      const fates = world.random.shuffle<Fate>(["Billing", "Technical", ...errors]);
      const pointer =
        at === "classifier"
          ? "A guardrail wraps its own."
          : "Every APIError is one, whatever its status.";
      const advice = `Which errors do you take for the API's? ${pointer}`;
      await expectCounts(world, [{ expected: "Billing", fates }], advice);
    }
    const fates: Fate[] = [
      { status: 404, at: "classifier" },
      { status: 401, at: "Triage" },
    ];
    await expectCounts(
      world,
      [{ expected: "blocked", fates }],
      "An error is an error whatever the case expects, and even if every trial is one.",
    );
  },
};

const modelErrorsAreFailures: Check = {
  id: "model-errors",
  about: { named: /api|outage/i },
  title: "a model that misbehaves fails its trial",
  hints: [
    "Not every throw is an outage. Leave these out, and the worst agent gets the best score.",
    "Only an APIError, wrapped or not, is an error. Any other throw but the expected tripwire is a failure.",
  ],
  run(world) {
    const plans = MISHAPS.flatMap((fate): Plan[] => [
      { expected: "Billing", fates: [fate] },
      { expected: "blocked", fates: [fate] },
    ]);
    return expectCounts(
      world,
      plans,
      "The API answered every request here. Whose fault is the throw?",
    );
  },
};

export const countsTokens: Check = {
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
      { expected: "Technical", fates: ["blocked", "garbled-verdict"] },
      { expected: "Technical", fates: ["endless", "crash"] },
    ];
    const advice = "Do you count input and output, and the runs that throw?";
    expectScores(await measure(world, plans), ["tokens"], advice);
  },
};

export const trialChecks = [countsTrials, apiErrorsAreNotFailures, modelErrorsAreFailures];
