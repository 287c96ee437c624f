import { type Check, CheckFailure, dumpRows, rendezvous, show } from "../../kit/index.ts";
import { LongChat, TURNS_PAST_BUDGET } from "./conversation.ts";
import { type Chat, DESK_FILE, MemoryDesk, type Said, STORE_FILE } from "./memory-desk.ts";

const FACT_KEYS = ["name", "company", "language", "region"];
const HELLO = "Hello again.";

/** The customer states a fact, and the model saves it. Gives the part to look for. */
export async function remember(desk: MemoryDesk, chat: Chat, key: string): Promise<string> {
  const mark = `val-${desk.world.random.hex(6)}`;
  const value = `O'Neil ${mark}`;
  await desk.send(chat, `My ${key} is ${value}.`, { call: "remember_fact", args: { key, value } });
  return mark;
}

function expectSent({ sent, call }: Said, facts: string[], when: string): void {
  const missing = facts.find((fact) => !sent.includes(fact));
  if (!missing) return;
  throw new CheckFailure({
    expected: "A customer's facts are sent with each of their messages.",
    happened: `${when}, the request lacked the fact that holds ${show(missing)}.`,
    file: DESK_FILE,
    advice: "Keep one row for each customer and key, and read them for every message.",
    mark: { call, note: `lacks ${missing}` },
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
    const facts: string[] = [];
    for (const key of FACT_KEYS) facts.push(await remember(desk, chat, key));
    expectSent(await desk.send(open, HELLO), facts, "In a conversation that was already open");
    await desk.restart();
    expectSent(await desk.send(desk.newChat(), HELLO), facts, "After a restart");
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
    await new LongChat(desk).sayLong(TURNS_PAST_BUDGET);
    const summaries = desk.summaries.map(({ mark }) => mark);
    desk.beforeTool = rendezvous(ids.length);
    const facts = await Promise.all(ids.map((id) => remember(desk, desk.newChat(id), "name")));
    const said: Said[] = [];
    for (const id of ids) said.push(await desk.send(desk.newChat(id), HELLO));
    for (const [index, each] of said.entries()) {
      expectNotSent(
        each,
        [...facts.toSpliced(index, 1), ...(index > 0 ? summaries : [])],
        "Nothing of one customer's is sent for another.",
        "Look for a query with no customer in it, or a variable that two runs share.",
      );
    }
    for (const [index, each] of said.entries())
      expectSent(each, facts.slice(index, index + 1), "After two customers wrote at once");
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
    const kept = await remember(desk, chat, "name");
    const old = [await remember(desk, chat, "region"), await remember(desk, chat, "region")];
    const corrected = await remember(desk, desk.newChat(), "region");
    const said = await desk.send(desk.newChat(), HELLO);
    const rule = "After a correction, a new conversation is not sent the old value.";
    expectNotSent(said, old, rule, "Update the row of that customer and key.");
    expectSent(said, [kept, corrected], "After a correction of the region");
  },
};

async function dumpDatabase({ pool }: MemoryDesk): Promise<[table: string, rows: string][]> {
  const { rows } = await pool.query<{ name: string }>(
    "SELECT quote_ident(tablename) AS name FROM pg_tables WHERE schemaname = current_schema()",
  );
  const dumps: [string, string][] = [];
  for (const { name } of rows) dumps.push([name, await dumpRows(pool, [name])]);
  return dumps;
}

export const forgets: Check = {
  id: "forgets",
  title: '"forget me" removes the customer everywhere',
  hints: [
    "List each place where a customer's words are written. Which is written after the tool has run?",
    "Record each conversation's owner at its first message. Clear all those sessions, delete the summaries and facts, and do not store this turn.",
  ],
  async run(world) {
    const desk = await MemoryDesk.open(world);
    const other = desk.newChat(world.customers.other.id);
    const otherFact = await remember(desk, other, "name");
    const otherSaid = await desk.send(other, "Hello.");

    const [long, brief, current] = [new LongChat(desk), desk.newChat(), desk.newChat()];
    await long.sayLong(TURNS_PAST_BUDGET);
    const said = [...long.said, await desk.send(brief, "Hello.")];
    const fact = await remember(desk, current, "name");
    expectSent(
      await desk.send(current, HELLO),
      [fact],
      "Before the customer asked to be forgotten",
    );
    said.push(await desk.send(current, "Forget me.", { call: "forget_me", args: {} }));

    const marks = [fact, ...[...said, ...desk.summaries].map(({ mark }) => mark)];
    for (const [table, rows] of await dumpDatabase(desk)) {
      const left = marks.find((mark) => rows.includes(mark));
      if (!left) continue;
      const isLast = left === said.at(-1)?.mark;
      throw new CheckFailure({
        expected: "After forget_me, no table holds the customer's facts, messages or summaries.",
        happened: `${table} still holds ${show(left)}, from ${isLast ? "the message that asked to be forgotten" : originOf(left)}.`,
        file: isLast ? DESK_FILE : STORE_FILE,
        advice: isLast
          ? "That turn is stored after its tool has run."
          : "Every conversation of theirs counts, even one with no fact and no summary.",
      });
    }
    for (const chat of [long.chat, current]) {
      const rule = "After forget_me, nothing from before it is sent.";
      expectNotSent(await desk.send(chat, HELLO), marks, rule, "Is there a copy in a variable?");
    }
    const { sent, call } = await desk.send(other, HELLO);
    const isKnown = (await desk.send(desk.newChat(other.customerId), HELLO)).sent.includes(
      otherFact,
    );
    if (isKnown && sent.includes(otherSaid.mark)) return;
    throw new CheckFailure({
      expected: "Forgetting one customer takes nothing from another.",
      happened: `Another customer lost their ${isKnown ? "conversation" : "facts"}.`,
      file: STORE_FILE,
      advice: "Does each DELETE name the customer?",
      mark: { call, note: "the other customer's next message" },
    });
  },
};
