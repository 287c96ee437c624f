// What each of the desk's calls is told.
import {
  type Check,
  CheckFailure,
  countTokens,
  inCase,
  type ModelCall,
  show,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { HOW_TO } from "./model.ts";
import {
  expectEnding,
  holdAt,
  isDeskCall,
  LIMITS_FILE,
  LIVE_FILE,
  requestFor,
  runLive,
  runToEnd,
  tokensOf,
} from "./runtime.ts";

/** The cache matches whole blocks, so the handbook's last lines may be left out. */
const CACHED_SHARE = 0.8;

/** The desk's calls for two customers, each checked for what it must tell the model. */
async function briefedCalls(world: World, model: "standard" | "legacy"): Promise<ModelCall[]> {
  const briefed: ModelCall[] = [];
  for (const { id: customerId, plan } of [world.customers.other, world.customers.longtime]) {
    const maxTokens = world.random.int(30_000, 40_000);
    const request = requestFor(world, { customerId, plan, limits: { maxTokens, model } });
    // The same words again would be a cache hit by themselves, and a note must not spoil one.
    if (briefed.length > 0) Object.assign(request, { text: HOW_TO, note: "The docs are open." });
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
    "A run stores what a filter adds. Wrap the session, and leave those items out in addItems.",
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

function expectNoteAbsent(calls: ModelCall[], page: string): void {
  const call = calls.find((sent) => textSentIn(sent).includes(page));
  if (!call) return;
  throw new CheckFailure({
    expected: "A note reaches only the run that it came with.",
    happened: "A run with no note was sent another run's.",
    file: LIMITS_FILE,
    advice: "Read it from this run's context, and keep it nowhere else.",
    mark: { call, note: "holds the note" },
    hints: [
      "The note is sent and not stored, but it lasts into another run.",
      "Keep it in the run's context, and not on the agent or in the module.",
    ],
  });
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
    const held = await holdAt(world, 2, () => runLive(world, request));
    const beside = await runToEnd(world, requestFor(world));
    held.release();
    const { value, calls: all } = await held.running;
    const calls = all.filter((each) => !beside.calls.includes(each));
    await inCase("for a run that another one overlaps", () =>
      expectEnding({ value, calls }, "done", "Does the module hold what belongs to one run?"),
    );
    const { conversationId, session } = request;
    const next = await runToEnd(
      world,
      requestFor(world, { conversationId, session, text: HOW_TO }),
    );

    const call = calls.filter(isDeskCall).find((sent) => !textSentIn(sent).includes(page));
    if (call) {
      throw new CheckFailure({
        expected: "The note reaches each of the desk's calls.",
        happened: "One call was sent without it.",
        file: LIMITS_FILE,
        advice: "Every request is built anew, so each needs the note.",
        mark: { call, note: "no note" },
        hints: [
          "One of the desk's calls was not given the note.",
          "Add the context's note in instructionsFor, which runs before every call, after the handbook.",
        ],
      });
    }
    const stored = JSON.stringify(await request.session.getItems());
    const hasNote = stored.includes(page);
    if (stored.includes(request.text) && !hasNote) {
      return expectNoteAbsent([...beside.calls, ...next.calls], page);
    }
    throw new CheckFailure({
      expected: "The session keeps the customer's message, and not the note.",
      happened: hasNote ? "The note was stored." : "The message was not stored.",
      file: LIVE_FILE,
      advice: hasNote
        ? "A run stores its input, with what a filter adds to it. Which part of a request is never stored?"
        : "Is request.session given to run()?",
      hints: !hasNote
        ? [
            "The note is not stored, but neither is the customer's message.",
            "Pass request.session to run().",
          ]
        : undefined,
    });
  },
};
