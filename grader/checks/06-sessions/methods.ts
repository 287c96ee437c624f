import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import {
  type Check,
  CheckFailure,
  callItem,
  resultItem,
  SESSION_FILE,
} from "../../toolbox/index.ts";
import { expectNotes, literal, notes, openStore, range, type SessionUnderTest } from "./store.ts";

// A run never passes a limit, pops or clears, so these are called directly.

/** Past any round number that a default or a ceiling is likely to be, up to a thousand. */
const MANY_ITEMS = 1_040;
const BATCH_ITEMS = 130;
/** A store that writes row by row, on a busy machine, is tried on fewer and not timed out. */
const PATIENCE_MS = 5_000;

/** A call and its result, as notes `number` and the next. A store must treat them as any items. */
function toolNotes(number: number): AgentInputItem[] {
  const callId = `call_${number}`;
  return [
    callItem(callId, "lookup", { text: `note ${number}` }),
    resultItem(callId, "lookup", `note ${number + 1}`),
  ];
}

async function addMany(session: SessionUnderTest): Promise<number> {
  const deadline = performance.now() + PATIENCE_MS;
  let count = 0;
  for (; count < MANY_ITEMS && performance.now() < deadline; count += BATCH_ITEMS) {
    await session.add(notes(range(count + 1, count + BATCH_ITEMS)));
  }
  return count;
}

export const getsNewest: Check = {
  id: "newest-items",
  title: "getItems(n) gives the newest n, oldest first",
  hints: [
    "LIMIT keeps the first rows of the order that you asked for. Which rows are those?",
    "Sort newest first, apply the limit, and then reverse what you got.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    const session = open("first");
    const count = (await addMany(session)) + 2;
    await open("second").add(notes([9001, 9002]));
    await session.add(toolNotes(count - 1));
    await open("second").add(notes([9003]));

    for (const limit of [3, 1, 12]) {
      const items = await session.get(limit);
      const isIgnored = items.length === count;
      expectNotes(
        items,
        range(count - limit + 1, count),
        `Of ${count} items, getItems(${limit})`,
        isIgnored
          ? "That is the whole conversation. Does `limit` reach the query?"
          : "The limit picks this conversation's newest items, of whatever kind, and the result still reads oldest first.",
      );
    }
    for (const limit of [undefined, count + 5]) {
      const items = await session.get(limit);
      const { length } = items;
      if (length === count && isDeepStrictEqual(items.slice(0, -2), notes(range(1, count - 2))))
        continue;
      throw new CheckFailure({
        expected: `Of ${count} items, getItems(${limit ?? ""}) gives them all, in order.`,
        happened: length === count ? "They came back in another order." : `It gave ${length}.`,
        file: SESSION_FILE,
        advice:
          length < count
            ? "The store holds nothing back. Choosing what to send is trimHistory's job."
            : "A small limit works. Do the same choice of rows and the same order apply without one, or with a large one?",
        hints: [
          "Small limits work. This call has no limit, or one that is larger than the conversation.",
          "Use one query for all of them, with no default limit. In Postgres, LIMIT NULL means no limit, so pass limit ?? null.",
        ],
      });
    }
  },
};

export const popsNewest: Check = {
  id: "pop-item",
  title: "popItem removes and gives the newest item",
  hints: [
    "It removes one row: the newest of this conversation, which may not be the table's newest.",
    "DELETE has no ORDER BY. Find the row's number in a subquery, and use RETURNING.",
    "With no rows, rows[0] is undefined, and so is rows[0]?.item.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    const [session, other] = [open("first"), open("second")];
    const expectPop = async (wanted: unknown, when: string, from = session): Promise<void> => {
      const popped = await from.pop();
      if (isDeepStrictEqual(popped, wanted)) return;
      const expected = `${when}, popItem gives ${literal(wanted)}.`;
      if (wanted && Object.values(popped ?? {}).some((field) => isDeepStrictEqual(field, wanted))) {
        throw new CheckFailure({
          expected,
          happened: `It gave ${literal(popped)}.`,
          file: SESSION_FILE,
          advice: "That is the right item, still inside its row.",
          hints: [
            "The query is right. pg gives each row as an object, with one field for each column.",
            "Return the item's column: rows[0]?.item.",
          ],
        });
      }
      throw new CheckFailure({
        expected,
        happened: `It gave ${literal(popped)}.`,
        file: SESSION_FILE,
        advice:
          wanted === undefined
            ? "What does it return when this conversation has no row?"
            : "Does it choose this conversation's newest row, and return the item as getItems would?",
        hints:
          wanted === undefined
            ? [
                "This conversation has no row, so the query must delete nothing and give no rows.",
                "Filter by conversation_id, and return rows[0]?.item, which is then undefined.",
              ]
            : undefined,
      });
    };

    await expectPop(undefined, "On an empty conversation");
    // The newest item has a twin, which must stay.
    await session.add(notes([...range(1, 10), 2]));
    await other.add(notes(range(21, 32)));
    await expectPop(notes([2])[0], "When another conversation has newer items");

    const advice = "Does popItem delete one row, and only from its own conversation?";
    await session.expectNotes(range(1, 10), "After popItem", advice);
    await other.expectNotes(range(21, 32), "In another conversation, after that popItem", advice);
    await expectPop(notes([10])[0], "The second time");
    await session.add(notes([11]));
    await session.expectNotes([...range(1, 9), 11], "After two pops and one more item", advice);

    const drained = open("third");
    await drained.add(notes([1]));
    await expectPop(notes([1])[0], "With one item", drained);
    await expectPop(undefined, "Once the only item has been popped", drained);

    // Another instance adds these, so no instance can know the newest row by heart.
    await open("first").add(toolNotes(12));
    await expectPop(toolNotes(12)[1], "When the newest item is a tool's result");
    await session.expectNotes([...range(1, 9), 11, 12], "After a tool's result is popped", advice);
  },
};

export const clearsOwn: Check = {
  id: "clear-session",
  title: "clearSession empties only its own conversation",
  hints: [
    "Every customer's conversation is in the same table.",
    "DELETE the rows WHERE the conversation's id matches, and await the query.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    const [session, other] = [open("first"), open("first-and-more")];
    await session.add([...notes([1, 2]), ...toolNotes(5)]);
    await other.add(notes([3]));
    await session.get();
    await session.clear();

    const advice = "Which rows does clearSession delete?";
    await open("first").expectNotes([], "After clearSession", advice);
    await other.expectNotes([3], "In another conversation, after that clearSession", advice);
    await session.add(notes([4]));
    await session.expectNotes([4], "After clearSession and one more item", advice);
  },
};

export const getsNone: Check = {
  id: "zero-limit",
  title: "getItems(0) is empty",
  stretch: true,
  hints: [
    "Zero is a limit too, and JavaScript has two ways to take it for none.",
    "`if (limit)` is false for 0, and slice(-0) is slice(0). Test for undefined.",
  ],
  async run(world) {
    const session = (await openStore(world)).open("first");
    await session.add(notes([1, 2]));
    expectNotes(await session.get(0), [], "getItems(0)", "Is a limit of 0 taken for no limit?");
  },
};

export const givesSessionId: Check = {
  id: "session-id",
  title: "getSessionId gives each conversation a lasting id of its own",
  stretch: true,
  hints: [
    "Code that is handed a Session has no other way to tell which conversation it holds.",
    "Return the conversation's id that the constructor was given.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    const fail = (expected: string, happened: string): never => {
      const advice = "Does the id come from the conversation's id, and from nothing else?";
      throw new CheckFailure({ expected, happened, file: SESSION_FILE, advice });
    };

    const session = open("first");
    const id = await session.id();
    if (typeof id !== "string" || id === "") {
      fail("getSessionId gives a string that is not empty.", `It gave ${literal(id)}.`);
    }
    const again = await session.id();
    if (again !== id) {
      fail(
        "getSessionId gives the same id each time.",
        `It gave ${literal(id)}, and then ${literal(again)}.`,
      );
    }
    if ((await open("second").id()) === id) {
      fail("Two conversations have different session ids.", `Both gave ${literal(id)}.`);
    }
  },
};
