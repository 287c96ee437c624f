// Small changes to the solution's PostgresSession.
import type { Right, Wrong } from "../../corpus.ts";
import { fromDrill } from "../../from-drill.ts";

const STORE = "06-sessions/postgres-session.ts";
const store = (...changes) => ({ [STORE]: changes });

const ADD = "async addItems(items: AgentInputItem[]): Promise<void> {";
const GET = "async getItems(limit?: number): Promise<AgentInputItem[]> {";
const CLASS = "export class PostgresSession";
const IDENTITY = "id bigint GENERATED ALWAYS AS IDENTITY";
const ORDER = "ORDER BY id DESC LIMIT $2";
const ITEMS = "rows.map((row) => row.item).reverse()";
const SERIALISE = "items.map((item) => JSON.stringify(item))";

/** Puts `body` in place of the solution's addItems. */
const adding = (body) => [ADD, `${ADD} ${body} }\n async unused(items) {`];
const insertOne = (client) =>
  `await ${client}.query("INSERT INTO session_items (conversation_id, item) VALUES ($1, $2)", [this.conversationId, JSON.stringify(item)]);`;
const numberingWith = (id) => [
  [IDENTITY, "id bigint"],
  adding(
    `for (const item of items) await this.pool.query("INSERT INTO session_items VALUES ($1, $2, $3)", [this.conversationId, ${id}, JSON.stringify(item)]);`,
  ),
];
const WITH_TIMESTAMP = [
  "item json NOT NULL,",
  "item json NOT NULL, created_at timestamptz DEFAULT now(),",
];

export const wrong: Wrong[] = [
  {
    name: "a temporary table",
    caughtBy: "creates-table",
    says: /no lasting table/,
    edits: store(["CREATE TABLE", "CREATE TEMPORARY TABLE"]),
  },
  {
    name: "writes are buffered",
    caughtBy: "stores-in-postgres",
    says: /no row in the database had changed/,
    edits: store(
      [ADD, `${ADD} this.queue.push(...items); }\n queue = [];\n async flush(items) {`],
      [GET, `${GET} await this.flush(this.queue.splice(0));`],
    ),
  },
  {
    name: "the table is temporary",
    caughtBy: "stores-in-postgres",
    says: /no lasting table.*outlasts its connection/s,
    edits: store(["CREATE TABLE", "CREATE TEMP TABLE"]),
  },
  {
    name: "an array is passed as JSON",
    caughtBy: "stores-in-postgres",
    says: /SQL array/,
    edits: store(
      adding(
        `await this.pool.query("INSERT INTO session_items (conversation_id, item) SELECT $1, value FROM json_array_elements($2::json)", [this.conversationId, items]);`,
      ),
    ),
  },
  {
    name: "the pool is queried while its one client is held",
    caughtBy: "stores-in-postgres",
    says: /client/,
    edits: store([ADD, `${ADD} await this.pool.connect();`]),
  },
  {
    name: "the write is not awaited",
    caughtBy: "stores-in-postgres",
    says: /still under way/,
    edits: store(adding(`items.forEach(async (item) => { ${insertOne("this.pool")} });`)),
  },
  {
    name: "only messages are stored",
    caughtBy: "round-trip",
    says: /12 items were stored.* 7 came back/,
    edits: store([
      SERIALISE,
      `items.filter((item) => "role" in item).map((item) => JSON.stringify(item))`,
    ]),
  },
  {
    name: "providerData is stripped",
    caughtBy: "round-trip",
    says: /came back changed/,
    edits: store([SERIALISE, "items.map(({ providerData, ...item }) => JSON.stringify(item))"]),
  },
  {
    name: "repeated items are stored once",
    caughtBy: "round-trip",
    says: /three of them alike, and 11 came back/,
    edits: store([SERIALISE, `[...new Set(${SERIALISE})]`]),
  },
  {
    name: "a text column is not parsed",
    caughtBy: "round-trip",
    says: /text column back as a string/,
    edits: store(["item json NOT NULL", "item text NOT NULL"]),
  },
  {
    name: "ORDER BY created_at alone",
    caughtBy: "keeps-order",
    says: /share a timestamp/,
    edits: store(WITH_TIMESTAMP, [ORDER, "ORDER BY created_at LIMIT $2"], [".reverse()", ""]),
  },
  {
    name: "ORDER BY created_at, with an INSERT for each item",
    caughtBy: "keeps-order",
    says: /share a timestamp/,
    edits: store(
      WITH_TIMESTAMP,
      [ORDER, "ORDER BY created_at LIMIT $2"],
      [".reverse()", ""],
      adding(`for (const item of items) ${insertOne("this.pool")}`),
    ),
  },
  {
    name: "no ORDER BY",
    caughtBy: "keeps-order",
    says: /moved them on disk/,
    edits: store([ORDER, "LIMIT $2"], [".reverse()", ""]),
  },
  {
    name: "the order is sorted as text",
    caughtBy: "keeps-order",
    says: /1, 10, 11, 12, 2/,
    edits: store([ORDER, "ORDER BY id::text DESC LIMIT $2"]),
  },
  {
    name: "newest first",
    caughtBy: "keeps-order",
    says: /12, 11, 10/,
    ...fromDrill("6d"),
  },
  {
    name: "order from a counter in the instance",
    caughtBy: "keeps-order",
    says: /counter can start again/,
    edits: store(...numberingWith("(this.next = (this.next ?? 0) + 1)")),
  },
  {
    name: "order from a counter in the process",
    caughtBy: "survives-restart",
    says: /counter/,
    edits: store(
      ...numberingWith("++counter"),
      [CLASS, `let counter = 0;\n${CLASS}`],
      [",\n      PRIMARY KEY (conversation_id, id)", ""],
    ),
  },
  {
    name: "order from a counter in the process, as the primary key",
    caughtBy: "survives-restart",
    says: /duplicate key.*counter/s,
    edits: store(...numberingWith("++counter"), [CLASS, `let counter = 0;\n${CLASS}`]),
  },
  {
    name: "rows are written, and read from memory",
    caughtBy: "survives-restart",
    says: /After migrate, it found 0/,
    edits: store(
      [CLASS, `const known = new Set();\n${CLASS}`],
      [ADD, `${ADD} known.add(this.conversationId);`],
      [GET, `${GET} if (!known.has(this.conversationId)) return [];`],
    ),
  },
  {
    name: "migrate drops the table",
    caughtBy: "migrates-twice",
    says: /After a second migrate.*no items/s,
    edits: store([
      "CREATE TABLE IF NOT EXISTS",
      "DROP TABLE IF EXISTS session_items; CREATE TABLE",
    ]),
  },
  {
    name: "migrate cannot run twice",
    caughtBy: "migrates-twice",
    says: /A second migrate.*already exists/s,
    edits: store([" IF NOT EXISTS", ""]),
  },
  {
    name: "a limit gives the oldest",
    caughtBy: "newest-items",
    says: /It gave items 1, 2, 3/,
    edits: store([ORDER, "ORDER BY id LIMIT $2"], [".reverse()", ""]),
  },
  {
    name: "no limit means a hundred",
    caughtBy: "newest-items",
    says: /It gave 100/,
    edits: store(["limit ?? null", "limit ?? 100"]),
  },
  {
    name: "popItem takes the table's newest row",
    caughtBy: "pop-item",
    says: /another conversation has newer items/,
    edits: store(["FROM session_items WHERE conversation_id = $1)", "FROM session_items)"]),
  },
  {
    name: "popItem takes the oldest",
    caughtBy: "pop-item",
    says: /note 1'/,
    edits: store(["max(id)", "min(id)"]),
  },
  {
    name: "popItem removes nothing",
    caughtBy: "pop-item",
    says: /After popItem/,
    edits: store(
      ["`DELETE FROM session_items\n", "`SELECT item FROM session_items\n"],
      ["RETURNING item", ""],
    ),
  },
  {
    name: "popItem gives null",
    caughtBy: "pop-item",
    says: /It gave null.*has no row/s,
    edits: store(["rows[0]?.item", "rows[0]?.item ?? null"]),
  },
  {
    name: "popItem gives null once a conversation has been drained",
    caughtBy: "pop-item",
    says: /only item has been popped/,
    edits: store([
      "return rows[0]?.item;",
      "return rows[0] ? ((this.none = null), rows[0].item) : this.none;",
    ]),
  },
  {
    name: "clearSession empties the table",
    caughtBy: "clear-session",
    says: /In another conversation/,
    edits: store([
      '"DELETE FROM session_items WHERE conversation_id = $1"',
      '"DELETE FROM session_items WHERE $1::text IS NOT NULL"',
    ]),
  },
  {
    name: "an empty addItems is a syntax error",
    caughtBy: "empty-add",
    says: /addItems\(\[\]\).*syntax error/s,
    edits: store(
      adding(
        'await this.pool.query("INSERT INTO session_items (conversation_id, item) VALUES " + items.map((_, i) => `($1, $${i + 2})`).join(), [this.conversationId, ...items.map((item) => JSON.stringify(item))]);',
      ),
    ),
  },
  {
    name: "the id is written into the SQL of getItems",
    caughtBy: "separate-conversations",
    says: /o'brien.*parameters/s,
    edits: store(
      [
        `"SELECT item FROM session_items WHERE conversation_id = $1 ${ORDER}"`,
        "`SELECT item FROM session_items WHERE conversation_id = '${this.conversationId}' ORDER BY id DESC LIMIT $1`",
      ],
      ["[this.conversationId, limit ?? null]", "[limit ?? null]"],
    ),
  },
  {
    name: "the id is written into the SQL of clearSession",
    caughtBy: "separate-conversations",
    says: /clearSession/,
    edits: store([
      '"DELETE FROM session_items WHERE conversation_id = $1", [\n      this.conversationId,\n    ]',
      "`DELETE FROM session_items WHERE conversation_id = '${this.conversationId}'`",
    ]),
  },
  {
    name: "ids are matched with LIKE",
    caughtBy: "separate-conversations",
    says: /chat-_/,
    edits: store(["conversation_id = $1 ORDER", "conversation_id LIKE $1 ORDER"]),
  },
  {
    name: "a limit of zero is taken for none",
    caughtBy: "zero-limit",
    says: /limit of 0/,
    edits: store(["limit ?? null", "null"], [ITEMS, `${ITEMS}.slice(-(limit ?? 0))`]),
  },
  {
    name: "jsonb refuses a NUL",
    caughtBy: "awkward-text",
    says: /NUL.*two JSON types/s,
    edits: store(["item json NOT NULL", "item jsonb NOT NULL"]),
  },
  {
    name: "a batch is inserted row by row, with no transaction",
    caughtBy: "atomic-add",
    says: /database refused item 4.*items 1, 2, 3/s,
    edits: store(adding(`for (const item of items) ${insertOne("this.pool")}`)),
  },
  {
    name: "getSessionId gives nothing",
    caughtBy: "session-id",
    says: /It gave undefined/,
    edits: store(["return this.conversationId;", ""]),
  },
  {
    name: "a new session id at each call",
    caughtBy: "session-id",
    says: /and then/,
    edits: store(["return this.conversationId;", "return crypto.randomUUID();"]),
  },
  {
    name: "one session id for every conversation",
    caughtBy: "session-id",
    says: /Both gave/,
    edits: store(["return this.conversationId;", 'return "postgres";']),
  },
  {
    name: "no limit means a thousand",
    caughtBy: "newest-items",
    says: /It gave 1000/,
    edits: store(["limit ?? null", "limit ?? 1000"]),
  },
  {
    name: "a limit never starts at a tool's result",
    caughtBy: "newest-items",
    says: /getItems\(1\).*no items.*of whatever kind/s,
    edits: store([
      ITEMS,
      `${ITEMS}.filter((item, index) => !limit || index > 0 || item.type !== "function_call_result")`,
    ]),
  },
  {
    name: "long outputs are cut before they are stored",
    caughtBy: "round-trip",
    says: /came back changed.*however long/s,
    edits: store([
      SERIALISE,
      'items.map((item) => JSON.stringify(item, (_, value) => typeof value === "string" ? value.slice(0, 65_535) : value))',
    ]),
  },
  {
    name: "a batch that repeats the newest item is taken for a retry",
    caughtBy: "round-trip",
    says: /11 came back/,
    edits: store([
      ADD,
      `${ADD} if (JSON.stringify(await this.getItems(items.length)) === JSON.stringify(items)) return;`,
    ]),
  },
  {
    name: "migrate deletes old rows",
    caughtBy: "migrates-twice",
    says: /Ten years on/,
    edits: store(WITH_TIMESTAMP, [
      "    )`);",
      "    ); DELETE FROM session_items WHERE created_at < now() - interval '90 days'`);",
    ]),
  },
  {
    name: "popItem takes the call along with its result",
    caughtBy: "pop-item",
    says: /After a tool's result is popped/,
    edits: store([
      "return rows[0]?.item;",
      'if (rows[0]?.item.type === "function_call_result") await this.popItem();\nreturn rows[0]?.item;',
    ]),
  },
  {
    name: "clearSession ignores the case of the id",
    caughtBy: "separate-conversations",
    says: /After popItem and clearSession.*chat-10/s,
    edits: store([
      '"DELETE FROM session_items WHERE conversation_id = $1"',
      '"DELETE FROM session_items WHERE lower(conversation_id) = lower($1)"',
    ]),
  },
  {
    name: "the limit is ignored",
    caughtBy: "newest-items",
    says: /It gave items 1, 2, 3, …, \d+: \d+ in all.*reach the query/s,
    edits: store(["limit ?? null", "null"]),
  },
  {
    name: "popItem gives the item inside its row",
    caughtBy: "pop-item",
    says: /still inside its row/,
    edits: store(["rows[0]?.item", "rows[0]"]),
  },
];

export const right: Right[] = [
  {
    name: "jsonb, and an INSERT for each item",
    edits: store(
      ["item json NOT NULL", "item jsonb NOT NULL"],
      adding(`for (const item of items) ${insertOne("this.pool")}`),
    ),
  },
  {
    name: "a text column, and a transaction on one client",
    strict: true,
    edits: store(
      ["item json NOT NULL", "item text NOT NULL"],
      [ITEMS, "rows.map((row) => JSON.parse(row.item)).reverse()"],
      ["rows[0]?.item", "rows[0] && JSON.parse(rows[0].item)"],
      adding(`
        const client = await this.pool.connect();
        try {
          await client.query("BEGIN");
          for (const item of items) ${insertOne("client")}
          await client.query("COMMIT");
        } catch (error) {
          await client.query("ROLLBACK");
          throw error;
        } finally {
          client.release();
        }`),
    ),
  },
  {
    name: "items as bytes, beside a timestamp",
    strict: true,
    edits: store(
      ["item json NOT NULL,", "item bytea NOT NULL, created_at timestamptz DEFAULT now(),"],
      ["$2::json[]", "$2::bytea[]"],
      [SERIALISE, "items.map((item) => Buffer.from(JSON.stringify(item)))"],
      [ORDER, "ORDER BY created_at DESC, id DESC LIMIT $2"],
      [ITEMS, "rows.map((row) => JSON.parse(row.item.toString())).reverse()"],
      ["rows[0]?.item", "rows[0] && JSON.parse(rows[0].item.toString())"],
    ),
  },
];
