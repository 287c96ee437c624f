import { isDeepStrictEqual } from "node:util";
import type { AgentInputItem } from "@openai/agents";
import type pg from "pg";
import {
  assistantItem,
  type Check,
  CheckFailure,
  callItem,
  dumpRows,
  resultItem,
  SESSION_FILE,
  userItem,
  type World,
} from "../../toolbox/index.ts";
import { expectNotes, literal, notes, openStore, range, type SessionUnderTest } from "./store.ts";
import { ageRows, openStoreWithTables, unsettleRows } from "./tables.ts";

/** One of each kind of item that a run stores, and a repeat, since customers repeat themselves. */
function itemsOfEveryKind({ random }: World): AgentInputItem[] {
  const callId = `call_${random.hex(16)}`;
  const question = userItem(`It's "déjà vu" 🙂: C:\\logs\\${random.hex(6)}\n\t{costs: $1, 100%}`);
  return [
    question,
    { type: "reasoning", id: `rs_${random.hex(16)}`, content: [] },
    callItem(callId, "list_invoices", { limit: 2 }),
    resultItem(callId, "list_invoices", JSON.stringify([{ id: `inv_${random.hex(8)}` }])),
    { type: "hosted_tool_call", name: "file_search_call", providerData: { results: null } },
    {
      ...assistantItem("Here it is."),
      id: `msg_${random.hex(16)}`,
      providerData: { annotations: [], score: 0.5, cached: false },
    },
    { role: "user", content: [{ type: "input_text", text: "Thanks." }] },
    userItem(" \r\n2026-06-01T00:00:00.000Z cafe\u0301 "),
    { ...assistantItem(""), providerData: { at: "2026-06-01T00:00:00.000Z", empty: {} } },
    resultItem(`${callId}_long`, "search_docs", "A long page. ".repeat(10_000)),
    question,
    question,
  ];
}

/** The next query would queue behind a write that was not awaited, and so hide it. */
function expectIdle(pool: pg.Pool): void {
  if (pool.waitingCount === 0 && pool.idleCount === pool.totalCount) return;
  throw new CheckFailure({
    expected: "When addItems resolves, its work in the database is over.",
    happened: "A query was still under way, or a client had not been released.",
    file: SESSION_FILE,
    advice: "Is every query awaited? forEach awaits nothing, and a client needs release().",
    hints: [
      "addItems does write to the database, but it returns before the work is over.",
      "Use for…of, and await pool.query() for each item. If you take a client from the pool, release it in a finally block.",
    ],
  });
}

export const createsTable: Check = {
  id: "creates-table",
  title: "migrate creates a table",
  unmarked: true,
  hints: [
    "migrate is given a pool. Send it one SQL statement with pool.query, and await it.",
    "CREATE TABLE IF NOT EXISTS, with a number from the database, the conversation's id, and the item as json.",
  ],
  async run(world) {
    const { tables } = await openStoreWithTables(world);
    if (tables.length > 0) return;
    throw new CheckFailure({
      expected: "When migrate resolves, the database has a table for the items.",
      happened: "migrate left no lasting table in the database.",
      file: SESSION_FILE,
      advice: "Does migrate create a table that outlasts its connection, and wait until it has?",
    });
  },
};

export const storesInPostgres: Check = {
  id: "stores-in-postgres",
  title: "addItems writes to the database before it resolves",
  hints: [
    "Whatever the process holds, in a field, a Map or a file, is gone after a deploy.",
    "migrate creates a table with pool.query, and addItems awaits an INSERT into it.",
    "One row an item is enough: the conversation's id, a number from the database, and the JSON.",
  ],
  async run(world) {
    const { pool, tables, open } = await openStoreWithTables(world);
    const session = open("first");
    for (const batch of [notes([1, 2]), notes([3])]) {
      const before = await dumpRows(pool, tables);
      await session.add(batch);
      expectIdle(pool);
      if ((await dumpRows(pool, tables)) !== before) continue;
      throw new CheckFailure({
        expected: "When addItems resolves, the items are in a table that migrate created.",
        happened:
          tables.length === 0
            ? "migrate left no lasting table in the database."
            : "addItems resolved, and no row in the database had changed.",
        file: SESSION_FILE,
        advice:
          tables.length === 0
            ? "Does migrate create a table that outlasts its connection, and wait until it has?"
            : "What would be left if the process were killed at that moment?",
      });
    }
  },
};

export const roundTrip: Check = {
  id: "round-trip",
  title: "items come back as they were stored",
  hints: [
    "Messages are only one kind of item. Tool calls, results and reasoning have other fields.",
    "Do not pick fields out. Keep each whole item, as JSON, in one column.",
    "Pass JSON.stringify(item) as a parameter. A json column comes back parsed; text does not.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    const stored = itemsOfEveryKind(world);
    // The last repeats the one before it, in a batch of its own.
    await open("first").add(stored.slice(0, -1));
    await open("first").add(stored.slice(-1));

    // Order has a check of its own, so each item may be matched anywhere.
    const unmatched = [...(await open("first").get())];
    const count = unmatched.length;
    const lost: AgentInputItem[] = [];
    for (const item of stored) {
      const index = unmatched.findIndex((found) => isDeepStrictEqual(found, item));
      if (index < 0) lost.push(item);
      else unmatched.splice(index, 1);
    }
    if (lost.length === 0 && unmatched.length === 0) return;
    throw new CheckFailure({
      expected: lost[0]
        ? `A new PostgresSession for the same conversation gives back ${literal(lost[0])}.`
        : `getItems() gives the ${stored.length} items that were stored.`,
      happened:
        count === stored.length
          ? `It came back changed: ${literal(unmatched[0])}.`
          : `${stored.length} items were stored, three of them alike, and ${count} came back.`,
      file: SESSION_FILE,
      advice:
        count === stored.length
          ? "Is every field of an item kept as it is, however long, and does getItems give the item and not its row?"
          : count < stored.length
            ? "Is every item stored and read back, whatever its type, and even if it repeats another?"
            : "Does addItems write only the items that it is given, once each?",
      hints:
        count !== stored.length
          ? [
              "The number of items is wrong, so look at which rows are written and read.",
              "Insert one row for each item, even if it equals another. Select every row of this conversation, with no DISTINCT and no limit.",
            ]
          : undefined,
    });
  },
};

export const keepsOrder: Check = {
  id: "keeps-order",
  title: "items come back in the order they were added",
  hints: [
    "A table has no order. Which column says that one item came after another?",
    'Rows of one batch share now(), text puts "10" before "2", and a counter in JavaScript ' +
      "starts again with each instance.",
    "Let Postgres number the rows (bigserial, or an identity column), and ORDER BY that number.",
  ],
  async run(world) {
    const { pool, tables, open } = await openStoreWithTables(world);
    const [one, another] = [open("first"), open("first", " on a second instance")];
    await one.add(notes(range(1, 12)));
    const batch = await one.get();
    expectNotes(
      batch,
      range(1, 12),
      "After one batch of twelve, getItems()",
      batch.length === 12
        ? "What does the query sort by, in which direction, and is it a number or text?"
        : "The count is wrong, whatever the order. Is each item stored once, and read back with no limit?",
      batch.length !== 12
        ? [
            "The number of items is wrong, so the order is not the first problem.",
            "Insert one row for each item, and select every row of this conversation.",
          ]
        : undefined,
    );

    await unsettleRows(pool, tables);
    await one.expectNotes(
      range(1, 12),
      "When the rows of a batch share a timestamp and Postgres has moved them on disk",
      "Without an ORDER BY, or among rows that tie, Postgres may choose any order.",
    );

    await another.add(notes([13, 14]));
    await one.add(notes([15]));
    await another.add(notes([16, 17]));
    await one.expectNotes(
      range(1, 17),
      "After two instances for one conversation have taken turns to add items",
      "Does an instance remember something that only the database can know?",
      [
        "One instance keeps the order. Here two PostgresSession objects share a conversation.",
        "Keep no counter or list in a field. Let Postgres number the rows, and SELECT in every getItems.",
      ],
    );
  },
};

export const migratesTwice: Check = {
  id: "migrates-twice",
  title: "migrate can run again, and keeps the data",
  hints: [
    "A server calls migrate each time that it starts, on a database that is already in use.",
    "CREATE TABLE and CREATE INDEX both take IF NOT EXISTS. Drop nothing.",
  ],
  async run(world) {
    const { pool, tables, open, migrate } = await openStoreWithTables(world);
    const [stored, session] = [[1, 2, 2], open("first")];
    await session.add(notes(stored));
    await session.expectNotes(
      stored,
      "After three items are added",
      "Are they stored, and read back?",
      [
        "migrate has run only once so far, so the cause is in addItems or getItems.",
        'Make the check "items come back as they were stored" pass first.',
      ],
    );
    await migrate("A second migrate");
    await open("first").expectNotes(
      stored,
      "After a second migrate",
      "migrate runs at every start. Does it drop or empty the table?",
    );

    await ageRows(pool, tables);
    await migrate("A third migrate");
    await open("first").add(notes([3]));
    await open("first").expectNotes(
      [...stored, 3],
      "Ten years on, after another migrate and one more item",
      "Does anything expire old rows, or start their numbers again?",
      [
        "migrate can run twice. Here the rows are ten years old.",
        "Remove whatever deletes or hides rows by their age, or restarts their numbers.",
      ],
    );
  },
};

export const addsNothing: Check = {
  id: "empty-add",
  title: "an empty addItems is harmless",
  hints: [
    "What SQL do you build when there are no items?",
    "VALUES with no rows is a syntax error. Return early when the list is empty.",
  ],
  async run(world) {
    const session = (await openStore(world)).open("first");
    const advice = "With no items to add, nothing should change.";
    await session.add([]);
    await session.expectNotes([], "After addItems([]) on a new conversation", advice);
    await session.add(notes([1]));
    await session.add([]);
    await session.expectNotes([1], "After one item and then addItems([])", advice);
  },
};

export const keepsConversationsApart: Check = {
  id: "separate-conversations",
  title: "conversations are kept apart, whatever their ids",
  hints: [
    "All conversations share one table. How does each of your queries choose its rows?",
    "Give every query WHERE conversation_id = $1, on a text column. An id may hold any character, so never build SQL text from it.",
  ],
  async run(world) {
    const { open } = await openStore(world);
    const long = "long-".repeat(39);
    const ids = [
      ...["chat-_", "chat-1", "chat-10", "CHAT-1", "chat-1 ", "chat_1", "chat%", "007", "7"],
      ...[
        "o'brien",
        "obrien",
        "x' OR '1'='1",
        'say "hi"',
        "a\\b; $1 --",
        "café ☕",
        "café 🍵",
        "cafe\u0301 ☕",
      ],
      ...[`${long}a`, `${long}b`],
    ];
    const sessionFor = (id: string): SessionUnderTest =>
      open(id, ` for the conversation ${literal(id)}`);
    const advice = "Does every query select by the exact id, passed as a parameter?";
    const emptied = new Set<string>();
    const expectEach = async (when: string): Promise<void> => {
      for (const [index, id] of ids.entries()) {
        const numbers = emptied.has(id) ? [] : [index + 1];
        await sessionFor(id).expectNotes(numbers, `${when}, for ${literal(id)}`, advice);
      }
    };

    for (const [index, id] of ids.entries()) await sessionFor(id).add(notes([index + 1]));
    await expectEach(`With one item in each of ${ids.length} conversations`);

    // The other two methods have queries of their own, which must cope with such ids too.
    for (const id of ["chat-_", "chat-1", "007", "o'brien", `${long}a`]) {
      await sessionFor(id).pop();
      emptied.add(id);
    }
    for (const id of ["x' OR '1'='1", "chat%", "CHAT-10", "obrien ", "café ☕"]) {
      await sessionFor(id).clear();
      emptied.add(id);
    }
    await expectEach("After popItem and clearSession on some of them");
  },
};
