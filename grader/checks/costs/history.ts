import type * as Costs from "../../course/labs/costs.ts";
import { costsLab } from "../../course/labs/costs.ts";
import {
  answerOf,
  type Check,
  CheckFailure,
  expectFigures,
  inputTokensOf,
  LONG_CONVERSATION_TURNS,
  type ModelCall,
  messageWithLog,
  observe,
  plural,
  retell,
  show,
  textSentIn,
  type World,
} from "../../toolbox/index.ts";
import { notePlot } from "./plot.ts";

const file = "extras/costs/measure-conversation.ts";

const WINDOW_TURNS = 10;
const TURNS_AFTER_A_JUMP = 5;
/** Enough for the shortest window to reach the cache's minimum. */
const MESSAGE_TOKENS = 192;

/** For a history that was right until it outgrew the window. */
const CUT_ADVICE: Record<Costs.HistoryWindow, string> = {
  whole: "Is this window cut like the others? It keeps every exchange.",
  sliding: "How many earlier exchanges does a cut leave? The new message is not one of them.",
  jumping:
    "When is the history cut, how many exchanges stay, and does the next message start from what the cut left?",
};

function turnsKept(window: Costs.HistoryWindow, earlier: number): number {
  if (window === "whole" || earlier <= WINDOW_TURNS) return earlier;
  if (window === "sliding") return WINDOW_TURNS;
  const period = WINDOW_TURNS - TURNS_AFTER_A_JUMP + 1;
  return TURNS_AFTER_A_JUMP + ((earlier - WINDOW_TURNS - 1) % period);
}

/** Turn numbers, as a range where they make one. */
function describeTurns(turns: number[]): string {
  const [first = 0] = turns;
  if (turns.length <= 1) return first ? `exchange ${first}` : "no exchange";
  const isRange = turns.every((turn, index) => turn === first + index);
  return `exchanges ${isRange ? `${first} to ${turns.at(-1)}` : show(turns)}`;
}

function expectWindow(
  window: Costs.HistoryWindow,
  messages: string[],
  calls: ModelCall[],
  call: ModelCall,
): void {
  const index = calls.indexOf(call);
  const first = index - turnsKept(window, index);
  const wanted = describeTurns(messages.slice(first, index + 1).map((_, at) => first + at + 1));
  // Turn 0 stands for a message that is not this conversation's.
  const turns = call.prompt.items.flatMap((item) =>
    item.type === "message" && item.role === "user" ? messages.indexOf(item.text) + 1 : [],
  );
  const sent = describeTurns(turns);
  const text = textSentIn(call);
  const hasReplies = calls.slice(first, index).every((past) => text.includes(answerOf(past) ?? ""));
  const isPaired = call.prompt.items.length === 2 * (index - first) + 1;
  if (sent === wanted && hasReplies && isPaired) return;
  throw new CheckFailure({
    expected: `With the window "${window}", request ${index + 1} holds ${wanted}, the earlier ones with their replies.`,
    happened:
      sent === wanted
        ? `It held those messages, but not each with its reply: ${plural(call.prompt.items.length, "item")} in all.`
        : `It held the messages of ${sent}.`,
    file,
    advice: turns.includes(0)
      ? "One is not a message as it was given. Is the text changed, or does the history outlive one call of measureConversation?"
      : sent === wanted || index <= WINDOW_TURNS
        ? "Keep the history as a list of exchanges, each a message with its reply, and cut that."
        : CUT_ADVICE[window],
    mark: { call, note: `should hold ${wanted}` },
    hints: turns.includes(0)
      ? [
          "The request holds a user message that this call was not given.",
          "Declare the history inside measureConversation, and send each message unchanged.",
        ]
      : sent === wanted
        ? [
            "The right messages are sent, but not each with its one reply.",
            "Keep each message together with its run's `output`, and keep or drop the two together.",
          ]
        : undefined,
  });
}

async function measure(
  world: World,
  window: Costs.HistoryWindow,
  turns: number,
): Promise<ModelCall[]> {
  const measureOf = await world.load(costsLab, "measureConversation");
  const messages = Array.from(
    { length: turns },
    (_, index) => `Note ${index + 1} (${world.random.hex(6)}). ${messageWithLog(MESSAGE_TOKENS)}`,
  );
  const { value, calls: all } = await observe(world, () => measureOf([...messages], window));
  const calls = all.filter(({ prompt }) => {
    const newest = prompt.items.findLast((item) => item.type === "message" && item.role === "user");
    return newest?.type === "message" && messages.some((text) => newest.text.includes(text));
  });
  if (calls.length !== turns || value?.length !== turns) {
    throw new CheckFailure({
      expected: `${turns} messages make ${turns} requests, and a list of ${turns} costs.`,
      happened: `They made ${plural(calls.length, "request")}, and ${Array.isArray(value) ? `a list of ${value.length}` : show(value)}.`,
      file,
    });
  }
  for (const [index, call] of calls.entries()) {
    expectWindow(window, messages, calls, call);
    const { inputTokens, cachedTokens } = call.usage ?? {};
    const turn = index + 1;
    const advice =
      value[index]?.turn === turn
        ? "Use that run's own usage. Its inputTokensDetails is a list, with cached_tokens."
        : "Each cost's `turn` is the number of its message, counted from 1.";
    const mark = { call, note: `message ${turn}` };
    const subject = `The cost of message ${turn}`;
    expectFigures(
      value[index],
      { turn, inputTokens, cachedTokens },
      { subject, file, advice, mark },
    );
  }
  return calls;
}

function windowCheck(window: Costs.HistoryWindow, title: string, hints: Check["hints"]): Check {
  return {
    id: `history-${window}`,
    title,
    hints,
    async run(world) {
      world.api.cue({ turns: (request) => world.model.say(request, retell(request, [])) });
      const calls = await measure(world, window, LONG_CONVERSATION_TURNS);
      // Two short ones at once show whether each call has a conversation of its own.
      await Promise.all([measure(world, window, 2), measure(world, window, 2)]);

      const costs = calls.flatMap(({ usage }, index) =>
        usage ? { turn: index + 1, ...usage } : [],
      );
      const total = inputTokensOf(calls);
      const cached = costs.reduce((sum, { cachedTokens }) => sum + cachedTokens, 0);
      const written = costs.reduce((sum, { cacheWriteTokens = 0 }) => sum + cacheWriteTokens, 0);
      world.note(`${total} input tokens: ${cached} read from the cache, ${total - cached} not`);
      if (written > 0)
        world.note(`${written} of those were written to it, at 1.25 times the price`);
      await notePlot(world, costs);
    },
  };
}

export const wholeHistory = windowCheck(
  "whole",
  "40 messages are measured with the whole history",
  [
    "run() takes a list of items, and a result's `output` has the items that the run added.",
    "Send the earlier exchanges and the new message. Read inputTokens and inputTokensDetails[0].cached_tokens from the result's state.usage.",
  ],
);

export const windowChecks = [
  windowCheck("sliding", "40 messages are measured with a sliding window", [
    "The window counts earlier exchanges, and an exchange is more than one item.",
    "Keep one list of items for each exchange, and send the newest 10 of those lists before the new message.",
  ]),
  windowCheck("jumping", "40 messages are measured with a window that jumps", [
    "A cut has to last: the next message starts from what the cut left.",
    "When the kept exchanges number 11, replace them with their newest 5, and go on adding to that list.",
  ]),
];
