import { inspect, isDeepStrictEqual } from "node:util";
import type { AgentInputItem, Session } from "@openai/agents";
import type pg from "pg";
import {
  CheckFailure,
  type Finding,
  SESSION_FILE,
  sessionsStep,
  userItem,
  type World,
} from "../../toolbox/index.ts";

/** What a Postgres error usually means in this step, by its SQLSTATE. */
const ADVICE_BY_CODE: Record<string, string> = {
  "22001": "Is a column too narrow for what it is given?",
  "22P02": "Does each value suit its column? pg sends a JavaScript array as an SQL array.",
  "22P05": "One of Postgres's two JSON types parses what it stores, and refuses some text.",
  "23502": "Items have many shapes. Does a column expect a field that some of them lack?",
  "23505": "What makes a row unique? Items can repeat, and a counter can start again.",
  "25P02": "A transaction that has failed must be rolled back before its client is released.",
  "42601":
    "Print the SQL that this input produces. Values belong in parameters, and VALUES needs a row.",
  "42P01": "Does migrate create that table, and wait until it has?",
  "42P07": "migrate runs at every start, so it will find its own work there.",
};

/** Postgres's codes for an unknown table and an unknown column. */
const UNKNOWN_NAME = /^(42P01|42703)$/;

/** Runs one call of the learner's storage code, and says which it was if it throws. */
export async function explained<Result>(
  what: string,
  call: () => Promise<Result>,
): Promise<Result> {
  try {
    return await call();
  } catch (cause) {
    const { code = "", message = cause } = Object(cause) as { code?: string; message?: string };
    throw new CheckFailure({
      expected: `${what} resolves.`,
      happened: `It threw: ${message}`,
      file: SESSION_FILE,
      advice: ADVICE_BY_CODE[code],
      cause,
      hints: UNKNOWN_NAME.test(code)
        ? [
            "Postgres does not know a table or a column that your SQL names. Its message, above, says which.",
            "Compare the names in the query with those in migrate's CREATE TABLE, and pass each value as a parameter: $1, $2.",
          ]
        : undefined,
    });
  }
}

/** One instance of the learner's PostgresSession, with failures that explain themselves. */
export class SessionUnderTest {
  constructor(
    private readonly session: Session,
    private readonly situation = "",
  ) {}

  async add(items: AgentInputItem[]): Promise<void> {
    const what = items.length === 0 ? "addItems([])" : "addItems";
    await explained(what + this.situation, () => this.session.addItems(structuredClone(items)));
  }

  async get(limit?: number): Promise<AgentInputItem[]> {
    const what = `getItems(${limit ?? ""})${this.situation}`;
    const items = await explained(what, () => this.session.getItems(limit));
    if (Array.isArray(items) && items.every((item) => item && typeof item === "object")) {
      return items;
    }
    throw new CheckFailure({
      expected: `${what} gives an array of the items themselves.`,
      happened: `It gave ${literal(items)}.`,
      file: SESSION_FILE,
      advice:
        Array.isArray(items) && items.some((item) => typeof item === "string")
          ? "pg parses json and jsonb columns for you, and gives a text column back as a string."
          : "pg resolves with a result, whose `rows` are objects keyed by column. Do you return each row's item?",
      hints: [
        "The query ran. Look at what getItems makes of its result.",
        "Return result.rows.map((row) => row.item). If the column is text and not json, JSON.parse each item.",
      ],
    });
  }

  id(): Promise<unknown> {
    return explained(`getSessionId${this.situation}`, () => this.session.getSessionId());
  }

  pop(): Promise<AgentInputItem | undefined> {
    return explained(`popItem${this.situation}`, () => this.session.popItem());
  }

  clear(): Promise<void> {
    return explained(`clearSession${this.situation}`, () => this.session.clearSession());
  }

  /** Fails unless the conversation holds just these notes, in this order. */
  async expectNotes(
    numbers: number[],
    when: string,
    advice: string,
    hints?: Finding["hints"],
  ): Promise<void> {
    expectNotes(await this.get(), numbers, `${when}, getItems()`, advice, hints);
  }
}

export interface Store {
  pool: pg.Pool;
  migrate(what: string): Promise<void>;
  /** A new instance, as a server makes one for each request. `situation` is added to failures. */
  open(conversationId: string, situation?: string): SessionUnderTest;
}

/** The learner's storage code on an empty database that has not been migrated. */
export async function loadStore(world: World): Promise<Store> {
  const migrate = await world.load(sessionsStep, "migrate");
  const PostgresSession = await world.load(sessionsStep, "PostgresSession");
  const pool = await world.postgres();
  return {
    pool,
    migrate: (what) => explained(what, () => migrate(pool)),
    open: (id, situation) => new SessionUnderTest(new PostgresSession(pool, id), situation),
  };
}

export async function openStore(world: World): Promise<Store> {
  const store = await loadStore(world);
  await store.migrate("migrate");
  return store;
}

export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Plain numbered messages, so that a failure can show a whole conversation in one line. */
export function notes(numbers: number[]): AgentInputItem[] {
  return numbers.map((number) => userItem(`note ${number}`));
}

function noteNumber(item: unknown): number {
  return Number(/note (\d+)/.exec(JSON.stringify(item) ?? "")?.[1]);
}

/** More than any check expects, so only a list that is far too long is shortened. */
const MOST_LISTED = 100;

export function expectNotes(
  items: AgentInputItem[],
  numbers: number[],
  call: string,
  advice: string,
  hints?: Finding["hints"],
): void {
  const list = (found: number[]): string => {
    if (found.length === 0) return "no items";
    const names = found.map((number) => (Number.isNaN(number) ? "(not an item added)" : number));
    if (names.length > MOST_LISTED) {
      return `items ${names.slice(0, 3).join(", ")}, …, ${names.at(-1)}: ${names.length} in all`;
    }
    return `${found.length === 1 ? "item" : "items"} ${names.join(", ")}`;
  };
  const found = items.map(noteNumber);
  if (isDeepStrictEqual(found, numbers)) return;
  const [wanted, given] = [list(numbers), list(found)];
  throw new CheckFailure({
    expected: `${call} gives ${wanted}.`,
    happened: `It gave ${given}.`,
    file: SESSION_FILE,
    advice,
    hints,
  });
}

/** A value as it would be written in code, so that spaces and escapes can be seen. */
export function literal(value: unknown): string {
  return inspect(value, {
    depth: 4,
    breakLength: Number.POSITIVE_INFINITY,
    compact: true,
    maxArrayLength: 3,
    maxStringLength: 80,
  });
}
