import {
  type Check,
  CheckFailure,
  callerOf,
  callsBy,
  forEachCase,
  plural,
  show,
} from "../../toolbox/index.ts";
import { ENDLESS, HOW_TO } from "./model.ts";
import {
  DESK_FILE,
  expectEnding,
  expectRefusal,
  isDeskCall,
  LIMITS_FILE,
  LIVE_FILE,
  requestFor,
  runLive,
  runToEnd,
  tokensOf,
} from "./runtime.ts";

const DEFAULT_MAX_TURNS = 6;
const STANDARD_MODEL = "gpt-5.6-luna";
const LEGACY_MODEL = "gpt-4.1";
/** A prompt names its own budget, so its size varies by a token or two from run to run. */
const SLACK_TOKENS = 10;

export const refusesBadLimits: Check = {
  id: "bad-limits",
  title: "bad limits are refused, and a known model is used",
  hints: [
    "Call resolveLimits first in runLive, outside the try block that turns errors into statuses.",
    "NaN < 0 is false, and every object has a constructor. Say what is valid, and refuse the rest.",
  ],
  async run(world) {
    // The default comes second, to see that the first choice has not stayed.
    for (const [model, name] of [
      ["legacy", LEGACY_MODEL],
      [undefined, STANDARD_MODEL],
    ] as const) {
      const { calls } = await runToEnd(world, requestFor(world, model && { limits: { model } }));
      const call = calls.filter(isDeskCall).find(({ body }) => body.model !== name);
      if (!call) continue;
      throw new CheckFailure({
        expected: `With ${model ? `the model key "${model}"` : "no limits given"}, the desk's calls name ${name}.`,
        happened: `One named ${show(call.body.model)}.`,
        file: LIVE_FILE,
        advice:
          "Look the key up in MODELS for each run. A Runner takes a model for agents that have none.",
        hints: [
          "This request is valid. The desk called the wrong model for it.",
          "Have resolveLimits look the key up in MODELS, with a default, and give that name to this run's Runner.",
        ],
      });
    }
    const bad = [
      { maxTokens: -1 },
      { maxTurns: -1 },
      { maxTokens: NaN },
      { maxTurns: NaN },
      { model: LEGACY_MODEL },
      { model: "constructor" },
      { model: "" },
      { maxTokens: -0.5 },
      { maxTokens: 1_000, maxTurns: -Infinity, model: "legacy" },
    ];
    for (const limits of bad) {
      await expectRefusal(world, () => runLive(world, requestFor(world, { limits })), {
        what: `A request with the limits ${show(limits)}`,
        reason: "bad-limits",
        file: LIMITS_FILE,
        advice: "Does resolveLimits throw for it, and does runLive let that error out?",
      });
    }
  },
};

export const capsTurns: Check = {
  id: "turn-cap",
  title: "a caller can lower the turn limit, and never raise it",
  hints: [
    "The run's maxTurns is the smaller of the caller's and the default.",
    "Reaching it throws MaxTurnsExceededError, from the stream or from its `completed`.",
  ],
  async run(world) {
    await forEachCase(
      [2, 0, DEFAULT_MAX_TURNS + 2, undefined],
      (maxTurns) => `with maxTurns: ${maxTurns ?? "left out"}`,
      async (maxTurns) => {
        const limits = maxTurns === undefined ? {} : { maxTurns };
        const run = await runLive(world, requestFor(world, { text: ENDLESS, limits }));
        const turns = run.calls.filter(isDeskCall).length;
        const cap = Math.min(maxTurns ?? Infinity, DEFAULT_MAX_TURNS);
        if (turns !== cap) {
          throw new CheckFailure({
            expected: `For a model that never stops, the desk gets ${plural(cap, "turn")}.`,
            happened: `It got ${turns}.`,
            file: LIMITS_FILE,
            advice:
              maxTurns === 0
                ? "A cap of 2 was kept. Is 0 taken for no cap?"
                : "Is the default a ceiling, and does the resolved cap reach run()?",
          });
        }
        expectEnding(run, "limited", "Which error does the turn limit throw?");
      },
    );
  },
};

export const keepsToBudget: Check = {
  id: "token-budget",
  title: "no model call starts once the budget is spent",
  hints: [
    "Three runs call the model: the classifier's, the desk's and the researcher's. Each needs your filter.",
    "Give the classifier's run the guardrail's RunContext, so that its tokens are counted.",
    "Pass one callModelInputFilter to both run() calls, and to asTool in runOptions.",
  ],
  async run(world) {
    const { calls } = await runToEnd(world, requestFor(world, { text: HOW_TO }));
    if (callsBy(calls, "researcher").length === 0) {
      throw new CheckFailure({
        expected: `For ${show(HOW_TO)}, the desk asks the researcher.`,
        happened: "The researcher's model was never called.",
        file: DESK_FILE,
        advice: "Does the desk still have search_docs, and does its run get past your filter?",
        hints: [
          "This run has no tight budget, and still did not reach the researcher.",
          "Keep search_docs among the desk's tools, and have your filter return its input while tokens are left.",
        ],
      });
    }
    // One budget that runs out just before each call in turn.
    // The classifier's size is always the same, so that budget is spent to the very token.
    const budgets = calls.map(
      (_, allowed) => tokensOf(calls.slice(0, allowed)) - (allowed > 1 ? SLACK_TOKENS : 0),
    );
    await forEachCase(
      budgets,
      (maxTokens) => `with a budget of ${maxTokens} tokens`,
      async (maxTokens, allowed) => {
        const run = await runLive(
          world,
          requestFor(world, { text: HOW_TO, limits: { maxTokens } }),
        );
        const call = run.calls.find((_, index) => tokensOf(run.calls.slice(0, index)) >= maxTokens);
        if (call) {
          throw new CheckFailure({
            expected: "No model call starts once that many are used.",
            happened: `The ${isDeskCall(call) ? "desk" : callerOf(call)} called the model after ${tokensOf(run.calls.slice(0, run.calls.indexOf(call)))} were used.`,
            file: isDeskCall(call) ? LIMITS_FILE : DESK_FILE,
            advice:
              "Does that run have your filter, and does the filter count input and output of every run?",
            mark: { call, note: "over budget" },
          });
        }
        expectEnding(
          run,
          "limited",
          allowed === 0
            ? "Which status does your filter's error get? A throw inside a guardrail comes out wrapped."
            : "A budget that stopped the classifier gave this status. Does your filter's error get it too when it stops the desk or the researcher?",
        );
      },
    );
  },
};
