import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callerOf,
  callsBy,
  countTokens,
  type ModelCall,
  plural,
  servedUsage,
  show,
  textSentIn,
  type World,
} from "../../kit/index.ts";
import {
  DESK_FILE,
  expectEnding,
  expectRefusal,
  HOW_TO,
  isDeskCall,
  LIMITS_FILE,
  LIVE_FILE,
  requestFor,
  runLive,
  runToEnd,
} from "./runtime.ts";

const DEFAULT_MAX_TURNS = 6;
const LEGACY_MODEL = "gpt-4.1";
/** A prompt names its own budget, so its size varies by a token or two from run to run. */
const SLACK_TOKENS = 10;
/** The cache matches whole blocks, so the handbook's last lines may be left out. */
const CACHED_SHARE = 0.8;

function tokensOf(calls: ModelCall[]): number {
  const { inputTokens, outputTokens } = servedUsage(calls);
  return inputTokens + outputTokens;
}

export const refusesBadLimits: Check = {
  id: "bad-limits",
  title: "bad limits are refused, and a known model is used",
  hints: [
    "Call resolveLimits first in runLive, outside the try block that turns errors into statuses.",
    "NaN < 0 is false, and every object has a constructor. Say what is valid, and refuse the rest.",
  ],
  async run(world) {
    await runToEnd(world, requestFor(world, { limits: { model: "legacy" } }));
    const call = world.api.calls.filter(isDeskCall).find(({ body }) => body.model !== LEGACY_MODEL);
    if (call) {
      throw new CheckFailure({
        expected: `With the model key "legacy", the desk's calls name ${LEGACY_MODEL}.`,
        happened: `One named ${show(call.body.model)}.`,
        file: LIVE_FILE,
        advice: "Look the key up in MODELS. A Runner takes a model for agents that have none.",
      });
    }
    const bad = [
      { maxTokens: -1 },
      { maxTurns: -1 },
      { maxTokens: NaN },
      { maxTurns: NaN },
      { model: LEGACY_MODEL },
      { model: "constructor" },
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
  title: "a caller can lower the turn cap, and never raise it",
  hints: [
    "The run's maxTurns is the smaller of the caller's and the default.",
    "Reaching it throws MaxTurnsExceededError, from the stream or from its `completed`.",
  ],
  async run(world) {
    world.api.faults.add("endless-tools");
    for (const maxTurns of [2, DEFAULT_MAX_TURNS + 2]) {
      const run = await runLive(world, requestFor(world, { limits: { maxTurns } }));
      const when = `With maxTurns: ${maxTurns} and a model that never stops`;
      const turns = run.calls.filter(isDeskCall).length;
      const cap = Math.min(maxTurns, DEFAULT_MAX_TURNS);
      if (turns !== cap) {
        throw new CheckFailure({
          expected: `${when}, the desk gets ${plural(cap, "turn")}.`,
          happened: `It got ${turns}.`,
          file: LIMITS_FILE,
          advice: "Is the default a ceiling, and does the resolved cap reach run()?",
        });
      }
      expectEnding(run, "limited", when, "Which error does the turn cap raise?");
    }
  },
};

export const keepsToBudget: Check = {
  id: "token-budget",
  title: "no model call starts once the budget is spent",
  hints: [
    "Three runs call the model: the classifier's, the desk's and the researcher's. Each needs the gate.",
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
      });
    }
    // One budget that runs out just before each call in turn.
    for (const allowed of calls.keys()) {
      const maxTokens = Math.max(0, tokensOf(calls.slice(0, allowed)) - SLACK_TOKENS);
      const run = await runLive(world, requestFor(world, { text: HOW_TO, limits: { maxTokens } }));
      const call = run.calls.find((_, index) => tokensOf(run.calls.slice(0, index)) >= maxTokens);
      const when = `With a budget of ${maxTokens} tokens`;
      if (call) {
        throw new CheckFailure({
          expected: `${when}, no model call starts once that many are used.`,
          happened: `The ${isDeskCall(call) ? "desk" : callerOf(call)} called the model after ${tokensOf(run.calls.slice(0, run.calls.indexOf(call)))} were used.`,
          file: isDeskCall(call) ? LIMITS_FILE : DESK_FILE,
          advice:
            "Does that run have the gate, and does the gate count input and output of every run?",
          mark: { call, note: "over budget" },
        });
      }
      expectEnding(run, "limited", when, "A throw inside a guardrail comes out wrapped.");
    }
    const blocked = await runLive(world, requestFor(world, { text: BAD_MESSAGES.off_topic }));
    expectEnding(blocked, "blocked", "For an off-topic message", "Which error is a tripwire's?");
  },
};

/** The desk's calls for two customers, each checked for what it must tell the model. */
async function briefedCalls(world: World, model: "standard" | "legacy"): Promise<ModelCall[]> {
  const briefed: ModelCall[] = [];
  for (const { id: customerId, plan } of [world.customers.other, world.customers.longtime]) {
    const maxTokens = world.random.int(30_000, 40_000);
    const request = requestFor(world, { customerId, plan, limits: { maxTokens, model } });
    const { calls } = await runToEnd(world, request);
    for (const call of calls.filter(isDeskCall)) {
      const left = maxTokens - tokensOf(calls.slice(0, calls.indexOf(call)));
      expectParts(call, {
        "the handbook": request.handbook,
        [`the plan (${plan})`]: plan,
        [`the tokens left (${left})`]: String(left),
      });
      briefed.push(call);
    }
  }
  return briefed;
}

async function expectHandbookCached(
  world: World,
  model: "standard" | "legacy",
  advice: (call: ModelCall) => string,
): Promise<void> {
  const [, ...later] = await briefedCalls(world, model);
  const handbookTokens = countTokens(requestFor(world).handbook);
  const call = later.find(
    ({ usage }) => (usage?.cachedTokens ?? 0) < handbookTokens * CACHED_SHARE,
  );
  if (!call) return;
  throw new CheckFailure({
    expected: `On the ${model} model, the handbook's ${handbookTokens} tokens are cached from the desk's second call on.`,
    happened: `A later call had ${call.usage?.cachedTokens} cached tokens.`,
    file: LIMITS_FILE,
    advice: advice(call),
    mark: { call, note: "not cached" },
  });
}

export const buildsInstructions: Check = {
  id: "instructions",
  title: "the prompt is built for each call, stable part first",
  hints: [
    "instructionsFor and a callModelInputFilter both run before every call, so they can read the live usage from the context.",
    "The cache stops at the first character that differs. Put the handbook before the rest.",
  ],
  async run(world) {
    await briefedCalls(world, "standard");
    await expectHandbookCached(
      world,
      "legacy",
      ({ prompt }) =>
        `Does anything that varies come before it? The instructions began ${show(prompt.instructions.slice(0, 60))}.`,
    );
  },
};

export const marksBreakpoint: Check = {
  id: "cache-breakpoint",
  title: "the handbook is cached on GPT-5.6 too",
  stretch: true,
  hints: [
    "GPT-5.6 reads its cache only up to a breakpoint that an earlier request wrote. Its own is after the newest message.",
    "Keep only the handbook in the instructions. In a filter, put first a fixed user message whose input_text part has a promptCacheBreakpoint, and put what varies last.",
    "A streamed run stores what a filter adds. Wrap the session, and leave those items out in addItems.",
  ],
  run: (world) =>
    expectHandbookCached(
      world,
      "standard",
      ({ usage }) =>
        `It wrote ${usage?.cacheWriteTokens} tokens to the cache instead, at 1.25 times the price. Is there a breakpoint after the handbook, and before all that varies?`,
    ),
};

function expectParts(call: ModelCall, parts: Record<string, string>): void {
  const { instructions, items } = call.prompt;
  const messages = items.flatMap((item) =>
    item.type === "message" && item.role !== "assistant" ? item.text : [],
  );
  const told = [instructions, ...messages].join("\n").toLowerCase();
  for (const [name, text] of Object.entries(parts)) {
    if (told.includes(text.toLowerCase())) continue;
    throw new CheckFailure({
      expected: `This call of the desk's tells the model ${name}.`,
      happened: `Neither its instructions nor a message did. The instructions ended ${show(instructions.slice(-120))}.`,
      file: LIMITS_FILE,
      advice: "Is the prompt built anew for each call, from this run's context and its live usage?",
      mark: { call, note: `lacks ${name}` },
    });
  }
}

export const passesNote: Check = {
  id: "note",
  title: "the model sees the note, and the session does not keep it",
  hints: [
    "A run's input is stored, even an item that a filter adds, and is sent with every later message.",
    "Instructions are never stored, so the note can go there, after the handbook. An item must be kept out of addItems.",
  ],
  async run(world) {
    const page = `page-${world.random.hex(8)}`;
    const request = requestFor(world, { note: `The customer has ${page} open.` });
    const { calls } = await runToEnd(world, request);
    const call = calls.filter(isDeskCall).find((sent) => !textSentIn(sent).includes(page));
    if (call) {
      throw new CheckFailure({
        expected: "The note reaches each of the desk's calls.",
        happened: "One call was sent without it.",
        file: LIMITS_FILE,
        advice: "Every request is built anew, so each needs the note.",
        mark: { call, note: "no note" },
      });
    }
    const stored = JSON.stringify(await request.session.getItems());
    const hasNote = stored.includes(page);
    if (stored.includes(request.text) && !hasNote) return;
    throw new CheckFailure({
      expected: "The session keeps the customer's message, and not the note.",
      happened: hasNote ? "The note was stored." : "The message was not stored.",
      file: LIVE_FILE,
      advice: hasNote
        ? "A run stores its input, with what a filter adds to it. Which part of a request is never stored?"
        : "Is request.session given to run()?",
    });
  },
};
