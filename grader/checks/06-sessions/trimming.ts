import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import {
  assistantItem,
  BUDGET_FILE,
  type Check,
  CheckFailure,
  COPIES_ARE_STORED,
  callItem,
  describeItem,
  firstMissing,
  idOf,
  loadBudget,
  messageWithLog,
  plural,
  REASONING_BELONGS,
  resultItem,
  sessionsStep,
  storedTurn,
  storedTurns,
  userItem,
  type World,
} from "../../toolbox/index.ts";
import { literal, range } from "./store.ts";

type Items = AgentInputItem[];
type Trim = (history: Items, incoming: Items) => Promise<Items>;

const INCOMING = [userItem("And what about the dashboard?")];
/** More than any budget allows. */
const HUGE_TOKENS = 6_000;

/** The learner's trimHistory, given copies, since the SDK lets a callback change its arguments. */
async function loadTrim(world: World): Promise<Trim> {
  const trimHistory = await world.load(sessionsStep, "trimHistory");
  return async (history, incoming) => {
    const kept = await trimHistory(structuredClone(history), structuredClone(incoming));
    if (Array.isArray(kept) && kept.every((item) => item && typeof item === "object")) {
      // The SDK knows an item by its JSON, so a key that is undefined changes nothing.
      return JSON.parse(JSON.stringify(kept));
    }
    throw new CheckFailure({
      expected: "trimHistory gives an array of items.",
      happened: `For a history of ${plural(history.length, "item")}, it gave ${literal(kept)}.`,
      file: BUDGET_FILE,
    });
  };
}

/** A turn in which the model asks for several tools at once: all the calls, then the results. */
function busyTurn(turn: number, tools: number): Items {
  const ids = range(1, tools).map((tool) => `call_${turn}_${tool}`);
  const reason = "The customer says that this invoice was charged twice during the same month.";
  return [
    userItem(`Please refund these ${tools} invoices (request ${turn}).`),
    ...ids.map((id) => callItem(id, "request_refund", { invoiceId: `inv_${id}`, reason })),
    ...(turn % 2 === 0 ? [assistantItem("One moment, please.")] : []),
    ...ids.map((id) => resultItem(id, "request_refund", "The request is filed and awaits review.")),
    assistantItem("They are all filed."),
  ];
}

/** A turn with every kind of item that a run stores, and a tool's result of some length. */
function richTurn(turn: number, result = messageWithLog(300)): Items {
  const [handoff, call] = [`call_${turn}_handoff`, `call_${turn}_search`];
  return [
    { role: "user", content: [{ type: "input_text", text: `How do I rotate key ${turn}?` }] },
    { role: "system", content: "The customer is on the pro plan." },
    callItem(handoff, "transfer_to_Technical", {}),
    resultItem(handoff, "transfer_to_Technical", '{"assistant":"Technical"}'),
    callItem(call, "search_docs", { input: "rotating a key" }),
    resultItem(call, "search_docs", result),
    { type: "reasoning", id: `rs_${turn}`, content: [] },
    { ...assistantItem("Choose Rotate beside it."), id: `msg_${turn}` },
  ];
}

const EXCHANGE_CASES: { name: string; earlier: Items; last: Items; incoming?: Items }[] = [
  { name: "an empty history", earlier: [], last: [] },
  { name: "a history of one exchange", earlier: [], last: storedTurn(1) },
  {
    name: "a history that opens with a greeting",
    earlier: [assistantItem("Hello!")],
    last: storedTurn(1),
  },
  { name: "a long history", earlier: storedTurns(1, 50), last: storedTurn(51) },
  { name: "a last message with no answer", earlier: storedTurns(1, 3), last: [userItem("Hello?")] },
  {
    name: "a last exchange that is over budget by itself",
    earlier: storedTurns(1, 3),
    last: storedTurn(4, messageWithLog(HUGE_TOKENS)),
  },
  { name: "a last exchange of 110 tool calls", earlier: storedTurns(1, 3), last: busyTurn(4, 110) },
  {
    name: "a last exchange with every kind of item",
    earlier: storedTurns(1, 30),
    last: richTurn(31),
  },
  {
    name: "a last exchange with a tool's result that is over budget by itself",
    earlier: storedTurns(1, 3),
    last: richTurn(4, messageWithLog(HUGE_TOKENS)),
  },
  {
    name: "a history of one exchange that is over budget",
    earlier: [],
    last: storedTurn(1, messageWithLog(HUGE_TOKENS)),
  },
  {
    name: "a customer who says the same again",
    earlier: [],
    last: [...INCOMING, assistantItem("It is up.")],
  },
  {
    name: "new input of two items that is over budget by itself",
    earlier: storedTurns(1, 3),
    last: storedTurn(4),
    incoming: [userItem(messageWithLog(HUGE_TOKENS)), ...INCOMING],
  },
];

/** An item that `kept` holds more often than `given` did. */
function findRepeat(kept: Items, given: Items): AgentInputItem | undefined {
  const left = new Map<string, number>();
  for (const key of given.map((item) => JSON.stringify(item)))
    left.set(key, (left.get(key) ?? 0) + 1);
  return kept.find((item) => {
    const key = JSON.stringify(item);
    const count = left.get(key);
    if (count) left.set(key, count - 1);
    return count === 0;
  });
}

/** Whether `item` is none of those that were `given`, and is of the same kind as `original`. */
function isChangedCopy(item: AgentInputItem, original: AgentInputItem, given: Items): boolean {
  const isAlike =
    "role" in original
      ? "role" in item && item.role === original.role
      : idOf(item) === idOf(original);
  return isAlike && !given.some((each) => isDeepStrictEqual(each, item));
}

export const keepsLastExchange: Check = {
  id: "keeps-last-exchange",
  title: "trimHistory keeps the new input and the last exchange",
  hints: [
    "What trimHistory returns is the whole input of the request, the new message included.",
    "The last exchange runs from the last user message of `history` to its end. It stays even " +
      "when it is over budget.",
    "Return [...kept, ...incoming], and start `kept` with the last exchange before you count.",
  ],
  async run(world) {
    const trim = await loadTrim(world);
    for (const { name, earlier, last, incoming = INCOMING } of EXCHANGE_CASES) {
      const kept = await trim([...earlier, ...last], incoming);
      const fail = (happened: string, advice: string, hints?: Check["hints"]): never => {
        const expected = `Given ${name}, trimHistory keeps the last exchange, and then \`incoming\`.`;
        throw new CheckFailure({ expected, happened, file: BUDGET_FILE, advice, hints });
      };
      const gave = `It gave ${plural(kept.length, "item")}`;
      if (firstMissing(kept, incoming)) {
        fail(
          `${gave}, without all of \`incoming\`.`,
          "The SDK does not add the new input for you. Return all of it, even if it is over budget or repeats an earlier message.",
        );
      }
      const missing = firstMissing(kept, last) && last.find((item) => firstMissing(kept, [item]));
      if (
        missing &&
        kept.some((item) => isChangedCopy(item, missing, [...earlier, ...last, ...incoming]))
      ) {
        fail(`${gave}, with a changed copy of ${describeItem(missing)}.`, COPIES_ARE_STORED, [
          "The right items are there, but one of them has been changed.",
          "Choose items with slice(), and return the same objects, with nothing shortened or removed.",
        ]);
      }
      if (missing) {
        fail(
          `${gave}, and left out ${describeItem(missing)}.`,
          missing.type === "reasoning"
            ? REASONING_BELONGS
            : "A follow-up means nothing without the exchange before it, so that one is never cut.",
          [
            "`incoming` is there. The last exchange runs from the last user message of `history` to its end.",
            'Find its start with history.findLastIndex((item) => "role" in item && item.role === "user"). Keep all from there, even when it is over budget.',
          ],
        );
      }
      const twice = findRepeat(kept, [...earlier, ...last, ...incoming]);
      if (twice)
        fail(
          `${gave}, with ${describeItem(twice)} twice.`,
          "Do two of the parts that you join overlap?",
          [
            "Nothing is missing, but one item is there twice.",
            "Choose one index to cut at, and return [...history.slice(cut), ...incoming].",
          ],
        );
      if (firstMissing(kept, [...last, ...incoming])) {
        fail(
          `${gave}, out of order.`,
          firstMissing(kept, last)
            ? "If you walk back from the newest, do you reverse the list afterwards?"
            : "The last exchange is in order. Does `incoming` come after it?",
          [
            "The right items are there, in the wrong order.",
            "The model reads the oldest first. Return [...history.slice(cut), ...incoming].",
          ],
        );
      }
    }
  },
};

function findBrokenPair(kept: Items): string | undefined {
  const unanswered = new Set<string>();
  for (const item of kept) {
    if (item.type === "function_call") unanswered.add(item.callId);
    if (item.type === "function_call_result" && !unanswered.delete(item.callId)) {
      return `the result of ${item.callId} without its call before it, which the API refuses`;
    }
  }
  const [callId] = unanswered;
  return callId && `the call ${callId} without its result`;
}

export const keepsPairs: Check = {
  id: "keeps-tool-pairs",
  title: "trimHistory never separates a tool result from its call",
  hints: [
    "A cut after so many items or tokens can land anywhere. Where is it always safe to cut?",
    "A model can make several calls at once, so a result need not be next to its call.",
    "Split the history at each user message, and keep or drop those exchanges whole.",
  ],
  async run(world) {
    const trim = await loadTrim(world);
    const earlier = range(1, 18).flatMap((turn) => busyTurn(turn, 3 + (turn % 5)));
    // Each ending moves the cut along, so that any count of items or tokens lands inside a turn.
    const endings = range(1, 6).map((tools) => [...earlier, ...busyTurn(19, tools)]);
    // An item that is too large by itself, and an exchange that is, each with small ones around it.
    const bulky = [richTurn(2, messageWithLog(HUGE_TOKENS)), busyTurn(2, 110)].map((turn) => [
      ...storedTurn(1),
      ...turn,
      ...storedTurn(3),
    ]);
    for (const history of [...endings, ...bulky, [...richTurn(1), ...storedTurn(2)]]) {
      const broken = findBrokenPair(await trim(history, INCOMING));
      if (!broken) continue;
      throw new CheckFailure({
        expected: "A tool call and its result are kept together, or dropped together.",
        happened: `From a history of ${history.length} items, trimHistory kept ${broken}.`,
        file: BUDGET_FILE,
        advice: broken.startsWith("the result")
          ? "Which kind of item may the kept history start with, and is anything dropped from inside an exchange?"
          : "Is a result dropped by itself, for its age or its size, from an exchange that stays?",
        hints: !broken.startsWith("the result")
          ? [
              "A call was kept, and the result after it was dropped. So something removes items from inside an exchange.",
              "Do not filter items by their type or size. Keep or drop each exchange whole.",
            ]
          : undefined,
      });
    }
  },
};

export const takesAnyText: Check = {
  id: "special-tokens",
  title: "trimHistory takes text that looks like a special token",
  stretch: true,
  hints: [
    "Once such a message is stored, every later message of its conversation counts it, and throws.",
    "Pass { disallowedSpecial: new Set() } to the tokenizer.",
  ],
  async run(world) {
    const trim = await loadTrim(world);
    const text = "Why does my log end with <|endoftext|>?";
    await trim([...storedTurn(1, text), ...storedTurn(2)], [userItem(text)]).catch((cause) => {
      throw new CheckFailure({
        expected: `trimHistory copes with the message ${literal(text)}.`,
        happened: "It threw.",
        file: BUDGET_FILE,
        advice:
          "By default the tokenizer refuses the text of its special tokens, which anyone can type.",
        cause,
      });
    });
  },
};

const TINY_TURN_TOKENS = 40;
const WATCHED_TURNS = 24;
const TURNS_PER_JUMP = 3;

function tinyTurn(turn: number): Items {
  return [
    userItem(`Hello again, this is question number ${turn}. Is everything working properly now?`),
    assistantItem(
      "Everything appears to be working normally at the moment, according to our engineering team.",
    ),
  ];
}

/** Far below the least budget by any way of counting, so no way of cutting has cause to. */
export async function noteNeedlessCut(world: World): Promise<void> {
  const exchanges = range(1, 3).map(tinyTurn);
  const trim = await loadTrim(world);
  const kept = await trim(exchanges.flat(), INCOMING);
  const whole = exchanges.filter((exchange) => !firstMissing(kept, exchange));
  if (whole.length === exchanges.length) return;
  world.note(
    `Of three short exchanges that fit any budget, trimHistory kept ${whole.length}. That is allowed, but the desk forgets what it has room for.`,
  );
}

export const movesInJumps: Check = {
  id: "stable-prefix",
  title: "the window moves in large jumps, so the cached prefix lasts",
  stretch: true,
  hints: [
    "The cache needs this message's history to start with the last message's, item for item.",
    "Storage keeps everything, so once it is over budget it always is, and even the newest half " +
      "of the budget slides by one exchange a message.",
    "Replay the history from its start: add exchanges until the window is over budget, then " +
      "drop its older half. Each call then finds the same cuts.",
  ],
  async run(world) {
    const trim = await loadTrim(world);
    const start = Math.ceil(((await loadBudget(world)) * 1.5) / TINY_TURN_TOKENS);
    const history = range(1, start).flatMap(tinyTurn);
    const windowNow = async (): Promise<Items> =>
      (await trim(history, INCOMING)).slice(0, -INCOMING.length);

    let before = await windowNow();
    let moves = 0;
    for (const turn of range(start + 1, start + WATCHED_TURNS)) {
      history.push(...tinyTurn(turn));
      const now = await windowNow();
      if (!isDeepStrictEqual(now.slice(0, before.length), before)) moves += 1;
      before = now;
    }

    const neverCut = isDeepStrictEqual(before, history);
    if (!neverCut && moves <= WATCHED_TURNS / TURNS_PER_JUMP) return;
    throw new CheckFailure({
      expected: `Over ${WATCHED_TURNS} short messages past the budget, the window's start moves at most ${WATCHED_TURNS / TURNS_PER_JUMP} times.`,
      happened: neverCut
        ? "There was no window: trimHistory kept the whole history."
        : `It moved ${moves} times, and each move pays the full price for the whole history.`,
      file: BUDGET_FILE,
      advice: neverCut
        ? "This history is over your budget. Get trimHistory to cut it first."
        : "Can you choose the cut so that the next few messages choose the same one?",
      hints: neverCut
        ? [
            "trimHistory does not cut yet, so there is no window to move.",
            "Finish stage 8 first: keep the newest exchanges that fit HISTORY_BUDGET_TOKENS.",
          ]
        : undefined,
    });
  },
};
