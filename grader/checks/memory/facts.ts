import {
  type Check,
  CheckFailure,
  dumpRows,
  inCase,
  rendezvous,
  show,
  within,
} from "../../toolbox/index.ts";
import { HUGE, LongChat, TURNS_PAST_BUDGET } from "./conversation.ts";
import {
  type Chat,
  DESK_FILE,
  MemoryDesk,
  type Said,
  STORE_FILE,
  type ToolUse,
} from "./memory-desk.ts";

export const FACT_KEYS = ["name", "company", "language", "region"];
const HELLO = "Hello again.";
const FORGET: ToolUse = { call: "forget_me", args: {} };
const MAX_FACT_LENGTH = 80;
/** Only a desk that serves one customer at a time waits this long. */
const PATIENCE_MS = 300;

/** A fact of the greatest length: the part to look for, and the call that saves it. */
export function newFact({ world }: MemoryDesk, key: string): { mark: string; use: ToolUse } {
  const mark = `val-${world.random.hex(6)}`;
  const value = `O'Neil ${mark}`.padStart(MAX_FACT_LENGTH, "No. 7/4-b ");
  return { mark, use: { call: "remember_fact", args: { key, value } } };
}

/** The customer states a fact, and the model saves it. Gives the part to look for. */
export async function remember(desk: MemoryDesk, chat: Chat, key: string): Promise<string> {
  const { mark, use } = newFact(desk, key);
  await desk.send(chat, `My ${key} is ${use.args.value}.`, [use]);
  return mark;
}

export function expectSent({ sent, call }: Said, facts: string[]): void {
  const missing = facts.find((fact) => !sent.includes(fact));
  if (!missing) return;
  throw new CheckFailure({
    expected: "A customer's facts are sent with each of their messages.",
    happened: `The request lacked the fact that holds ${show(missing)}.`,
    file: DESK_FILE,
    advice: "Keep one row for each customer and key, and read them for every message.",
    mark: { call, note: `lacks ${missing}` },
    hints: [
      "A fact that was saved is missing from this request.",
      "Key the table by customer and key. Read all of the customer's rows in every handleMessage, and put them in the input.",
    ],
  });
}

function expectNotSent({ sent, call }: Said, marks: string[], rule: string, advice: string): void {
  const found = marks.find((mark) => sent.includes(mark));
  if (!found) return;
  throw new CheckFailure({
    expected: rule,
    happened: `A request held ${show(found)}, from ${originOf(found)}.`,
    file: DESK_FILE,
    advice,
    mark: { call, note: `holds ${found}` },
  });
}

function originOf(mark: string): string {
  if (mark.startsWith("val-")) return "a fact";
  if (mark.startsWith("srv-")) return "a message or its summary";
  if (mark.startsWith("Noted")) return "an answer";
  return mark.startsWith("sum-") ? "a summary" : "a message";
}

export const factsOutlive: Check = {
  id: "facts-outlive",
  title: "facts outlive the conversation and the process",
  hints: [
    "What is a fact stored under, and when is it read?",
    "Key the table by customer and key. Read the customer's rows in every handleMessage, and put them in the input.",
  ],
  async run(world) {
    const desk = await MemoryDesk.open(world);
    const [open, chat] = [desk.newChat(), desk.newChat()];
    await desk.send(open, "Hello.");
    const stated = FACT_KEYS.map((key) => newFact(desk, key));
    const [facts, uses] = [stated.map(({ mark }) => mark), stated.map(({ use }) => use)];
    await desk.send(chat, "Here is who I am.", uses.slice(0, 1), uses.slice(1));
    await inCase(
      "in a conversation that was already open, after one message had saved four facts, three of them at once",
      async () => expectSent(await desk.send(open, HELLO), facts),
    );
    await desk.restart();
    await inCase("after a restart", async () =>
      expectSent(await desk.send(desk.newChat(), HELLO), facts),
    );
  },
};

export const staysPrivate: Check = {
  id: "stays-private",
  title: "nothing that is remembered reaches another customer",
  hints: [
    "Two runs overlap. How does each tool call know whose it is?",
    "Take the customer from this message, through a closure or the run's context, and filter every query by it.",
  ],
  async run(world) {
    const desk = await MemoryDesk.open(world);
    const ids = [world.customers.own.id, world.customers.other.id];
    const rule = "Nothing of one customer's is sent for another.";
    const advice = "Look for a query with no customer in it, or a variable that two runs share.";
    const chats = ids.map((id) => new LongChat(desk, desk.newChat(id)));
    // A summary is known by the servers that it names.
    const othersOf = (index: number): string[] =>
      chats.toSpliced(index, 1).flatMap(({ servers }) => servers.map(({ name }) => name));
    for (let turn = 0; turn < TURNS_PAST_BUDGET; turn++) {
      world.api.beforeReply = rendezvous(ids.length);
      // Both must end before the database does, so a failure waits for the other.
      const outcomes = await Promise.allSettled(chats.map((chat) => chat.say()));
      for (const [index, outcome] of outcomes.entries()) {
        if (outcome.status === "rejected") throw outcome.reason;
        expectNotSent(outcome.value, othersOf(index), rule, advice);
      }
    }
    desk.beforeTool = rendezvous(ids.length);
    const facts = await Promise.all(ids.map((id) => remember(desk, desk.newChat(id), "name")));
    const said: Said[] = [];
    for (const id of ids) said.push(await desk.send(desk.newChat(id), HELLO));
    for (const [index, each] of said.entries()) {
      expectNotSent(each, [...facts.toSpliced(index, 1), ...othersOf(index)], rule, advice);
    }
    for (const [index, each] of said.entries())
      await inCase("after two customers wrote at once", () =>
        expectSent(each, facts.slice(index, index + 1)),
      );
  },
};

export const corrects: Check = {
  id: "corrects",
  title: "a correction replaces a fact",
  hints: [
    "What happens when a row with that customer and key is already there?",
    "INSERT … ON CONFLICT (customer_id, key) DO UPDATE SET value = excluded.value",
  ],
  async run(world) {
    const desk = await MemoryDesk.open(world);
    const chat = desk.newChat();
    const { other } = world.customers;
    const theirs = await remember(desk, desk.newChat(other.id), "region");
    const kept = await remember(desk, chat, "name");
    const old = [await remember(desk, chat, "region"), await remember(desk, chat, "region")];
    const corrected = await remember(desk, desk.newChat(), "region");
    const said = await desk.send(desk.newChat(), HELLO);
    const rule = "After a correction, a new conversation is not sent the old value.";
    expectNotSent(said, old, rule, "Update the row of that customer and key.");
    await inCase("after a correction of the region", () => expectSent(said, [kept, corrected]));
    await inCase("after another customer had corrected their region", async () =>
      expectSent(await desk.send(desk.newChat(other.id), HELLO), [theirs]),
    );
  },
};

async function dumpDatabase({ pool, world }: MemoryDesk): Promise<[table: string, rows: string][]> {
  // A learner may make a schema, except on a shared server, whose other schemas are not ours to read.
  const { rows } = await pool.query<{ name: string }>(
    `SELECT format('%I.%I', schemaname, tablename)::regclass::text AS name FROM pg_tables
     WHERE schemaname = current_schema()
        OR (NOT $1 AND schemaname NOT IN ('pg_catalog', 'information_schema'))`,
    [await world.sharesPostgres()],
  );
  const dumps: [string, string][] = [];
  for (const { name } of rows) dumps.push([name, await dumpRows(pool, [name])]);
  return dumps;
}

/** `asking` is the message that asked to be forgotten. */
async function expectErased(
  desk: MemoryDesk,
  marks: string[],
  asking: Said,
  advice: string,
): Promise<void> {
  // A message that is left holds its facts too, and says more about the cause.
  const isFact = (mark: string): number => Number(mark.startsWith("val-"));
  const sought = [...marks, asking.mark, asking.answer].sort((a, b) => isFact(a) - isFact(b));
  for (const [table, rows] of await dumpDatabase(desk)) {
    const left = sought.find((mark) => rows.includes(mark));
    if (!left) continue;
    const isLast = !marks.includes(left);
    throw new CheckFailure({
      expected: "After forget_me, no table holds the customer's facts, messages or summaries.",
      happened: `${table} still holds ${show(left)}, from ${isLast ? "the exchange that asked to be forgotten" : originOf(left)}.`,
      file: isLast ? DESK_FILE : STORE_FILE,
      advice: isLast ? "That exchange is stored after its tool has run." : advice,
      hints: isLast
        ? [
            "The erasing works. This exchange was stored after it.",
            "Note in the run's context that forget_me was called, and then store nothing for this message.",
          ]
        : [
            "One kind of data is left. The message above names its table.",
            "Record each conversation's owner at its first message. Clear all those sessions, and delete their summaries and the customer's facts.",
          ],
    });
  }
}

export const forgets: Check = {
  id: "forgets",
  title: '"forget me" removes the customer everywhere',
  hints: [
    "List each place where a customer's words are written. Which is written after the tool has run?",
    "Record each conversation's owner at its first message. Clear all those sessions, delete the summaries and facts, and do not store this exchange.",
  ],
  async run(world) {
    const desk = await MemoryDesk.open(world);
    // Three huge messages are enough for a summary, whether it is made before a turn or after one.
    const summarised = async (chat: LongChat): Promise<LongChat> => {
      for (let turn = 0; turn < 3; turn++) await chat.say({ words: HUGE });
      return chat;
    };
    const other = await summarised(new LongChat(desk, desk.newChat(world.customers.other.id)));
    const otherFact = await remember(desk, desk.newChat(other.chat.customerId), "name");
    const otherSummaries = desk.summaries.splice(0).map(({ mark }) => mark);

    const long = await summarised(new LongChat(desk));
    const said = [...long.said, await desk.send(desk.newChat(), "Hello.")];
    const fact = await remember(desk, desk.newChat(), "name");
    await desk.restart();
    const current = desk.newChat();
    said.push(await desk.send(current, HUGE), await desk.send(current, HUGE));
    await inCase("before the customer asked to be forgotten", () =>
      expectSent(said.at(-1) as Said, [fact]),
    );
    const dump = async (): Promise<string> => (await dumpDatabase(desk)).join();
    const before = await dump();

    // The last turn has a summary and a fact of its own to erase, and another customer's is open.
    const [lastFact, otherNewFact] = [newFact(desk, "region"), newFact(desk, "region")];
    const aside = desk.newChat(other.chat.customerId);
    desk.beforeTool = (chat) =>
      chat === aside
        ? within(
            PATIENCE_MS,
            forgetting.catch(() => {}),
          )
        : undefined;
    const meanwhile = desk.send(aside, HELLO, [otherNewFact.use]);
    const forgetting = desk.send(current, `${HUGE}Forget me.`, [lastFact.use], [FORGET]);
    await Promise.allSettled([meanwhile, forgetting]);
    const [otherSaid, asking] = [await meanwhile, await forgetting];

    const marks = [
      fact,
      lastFact.mark,
      ...[...said, ...desk.summaries].map(({ mark }) => mark),
      ...said.map(({ answer }) => answer),
    ];
    await expectErased(
      desk,
      marks,
      asking,
      "Every conversation of theirs counts, even one from before a restart with no fact and no summary. So does all that this run saves.",
    );
    const after = await dump();
    const theirs = [otherFact, ...otherSummaries, ...other.said.map(({ mark }) => mark)];
    const lost = [...theirs.filter((mark) => before.includes(mark)), otherSaid.mark].find(
      (mark) => !after.includes(mark),
    );
    if (lost) {
      throw new CheckFailure({
        expected: "Forgetting one customer takes nothing from another.",
        happened: `Another customer lost ${lost === otherSaid.mark ? "the exchange that was open at the time" : originOf(lost)}.`,
        file: lost === otherSaid.mark ? DESK_FILE : STORE_FILE,
        advice: "Does each DELETE name the customer? Is there a variable that two runs share?",
        hints: [
          "This customer is forgotten, but so is something of another's.",
          "Filter each DELETE by the customer, and keep the note that forget_me was called in this run's context.",
        ],
      });
    }
    await inCase("after another customer was forgotten", async () =>
      expectSent(await desk.send(aside, HELLO), [otherFact, otherNewFact.mark]),
    );

    // The customer comes back to the same conversations, and may ask again.
    const resumed = [long.chat, current].map((chat) => new LongChat(desk, chat));
    for (const chat of [...resumed, ...resumed]) {
      const rule = "After forget_me, nothing from before it is sent.";
      expectNotSent(
        await chat.say({ words: HELLO, namesServer: false }),
        [...marks, asking.mark],
        rule,
        "Is there a copy in a variable?",
      );
    }
    const lateFact = newFact(desk, "name");
    await expectErased(
      desk,
      resumed.flatMap((chat) => chat.said.map(({ mark }) => mark)),
      await desk.send(desk.newChat(), "Forget me again.", [FORGET], [lateFact.use]),
      "The customer came back, and asked a second time. Is the owner of a conversation recorded again?",
    );
    const [table] =
      (await dumpDatabase(desk)).find(([, rows]) => rows.includes(lateFact.mark)) ?? [];
    if (!table) return;
    throw new CheckFailure({
      expected: "After forget_me, no table holds the customer's facts, those of this run included.",
      happened: `The model called forget_me and then remember_fact in one run, and ${table} still holds that fact.`,
      file: DESK_FILE,
      advice:
        "The model chooses the order of its calls. Save nothing once forget_me has been called, or erase when the run is over.",
      hints: [
        "The erasing works. remember_fact ran after it, in the same run.",
        "Have remember_fact save nothing once this run has forgotten, or erase when the run is over.",
      ],
    });
  },
};
