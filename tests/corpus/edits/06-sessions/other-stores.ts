// Whole designs for PostgresSession that differ from the solution's.
import type { Right, Wrong } from "../../corpus.ts";

const STORE = "06-sessions/postgres-session.ts";

/** A session that reads and writes its whole list, through the `read` and `write` given. */
const wholeList = ({ top = "", table, read, write }) => ({
  [STORE]: `
    ${top}
    export async function migrate(pool) {
      await pool.query("CREATE TABLE IF NOT EXISTS chats (${table ?? "id text PRIMARY KEY, items json"})");
    }
    export class PostgresSession {
      constructor(pool, id) { this.pool = pool; this.id = id; }
      async read() { ${read} }
      async write(items) { ${write} }
      async getSessionId() { return this.id; }
      async getItems(limit = Infinity) {
        const items = await this.read();
        return items.slice(Math.max(0, items.length - limit));
      }
      async addItems(items) { await this.write([...(await this.read()), ...items]); }
      async popItem() {
        const items = await this.read();
        await this.write(items.slice(0, -1));
        return items.at(-1);
      }
      async clearSession() { await this.write([]); }
    }`,
});

const READ_ROW = `(await this.pool.query("SELECT items FROM chats WHERE id = $1", [this.id])).rows[0]?.items ?? []`;
const WRITE_ROW = `await this.pool.query("INSERT INTO chats VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET items = $2", [this.id, JSON.stringify(items)]);`;

export const wrong: Wrong[] = [
  {
    name: "the session is held in memory",
    caughtBy: "stores-in-postgres",
    says: /no row in the database had changed/,
    edits: wholeList({
      top: "const chats = new Map();",
      read: "return chats.get(this.id) ?? [];",
      write: "chats.set(this.id, items);",
    }),
  },
  {
    name: "the session is held in a file",
    caughtBy: "stores-in-postgres",
    says: /no row in the database had changed/,
    edits: wholeList({
      top: `import { readFile, writeFile } from "node:fs/promises";
        const fileOf = (id) => Buffer.from(id).toString("hex").slice(-60) + ".json";`,
      read: `return JSON.parse(await readFile(fileOf(this.id), "utf8").catch(() => "[]"));`,
      write: "await writeFile(fileOf(this.id), JSON.stringify(items));",
    }),
  },
  {
    name: "items are normalised into columns",
    caughtBy: "round-trip",
    says: /came back changed/,
    edits: wholeList({
      table: "n serial, id text, role text, content text",
      read: `return (await this.pool.query("SELECT 'message' AS type, role, content FROM chats WHERE id = $1 ORDER BY n", [this.id])).rows;`,
      write: `await this.pool.query("DELETE FROM chats WHERE id = $1", [this.id]);
        for (const { role, content } of items) await this.pool.query("INSERT INTO chats (id, role, content) VALUES ($1, $2, $3)", [this.id, role, content]);`,
    }),
  },
  {
    name: "one JSON array is read once, and written back",
    caughtBy: "keeps-order",
    says: /two instances/,
    edits: wholeList({
      read: `return (this.items ??= ${READ_ROW});`,
      write: `this.items = items; ${WRITE_ROW}`,
    }),
  },
];

export const right: Right[] = [
  {
    name: "one JSON array is read, changed and written",
    strict: true,
    edits: wholeList({ read: `return ${READ_ROW};`, write: WRITE_ROW }),
  },
  {
    name: "two tables, with numbers counted under a lock",
    strict: true,
    edits: {
      [STORE]: `
        import type { Pool } from "pg";
        export async function migrate(pool: Pool) {
          await pool.query(\`
            CREATE TABLE IF NOT EXISTS "Conversations" (id varchar(255) PRIMARY KEY, size int NOT NULL, touched timestamptz DEFAULT now());
            CREATE TABLE IF NOT EXISTS "Items" (
              owner varchar(255) REFERENCES "Conversations" ON DELETE CASCADE, seq int, body text, PRIMARY KEY (owner, seq));
            CREATE INDEX IF NOT EXISTS by_seq ON "Items" (seq)\`);
        }
        export class PostgresSession {
          #pool; #id;
          constructor(pool: Pool, id: string) { this.#pool = pool; this.#id = id; }
          async getSessionId() { return "pg:" + this.#id; }
          async getItems(limit?: number) {
            const { rows } = await this.#pool.query({
              name: "newest",
              text: 'SELECT body FROM (SELECT * FROM "Items" WHERE owner = $1 ORDER BY seq DESC LIMIT $2) newest ORDER BY seq',
              values: [this.#id, limit],
            });
            return rows.map(({ body }) => JSON.parse(body));
          }
          async addItems(items) {
            if (items.length === 0) return;
            await this.#pool.query(\`
              WITH grown AS (
                INSERT INTO "Conversations" AS c (id, size) VALUES ($1, $3)
                ON CONFLICT (id) DO UPDATE SET size = c.size + $3 RETURNING id, size)
              INSERT INTO "Items" SELECT id, size - $3 + n, body FROM grown, unnest($2::text[]) WITH ORDINALITY AS new (body, n)\`,
              [this.#id, items.map((item) => JSON.stringify(item)), items.length]);
          }
          async popItem() {
            const { rows: [row] } = await this.#pool.query(
              'DELETE FROM "Items" WHERE (owner, seq) = (SELECT owner, seq FROM "Items" WHERE owner = $1 ORDER BY seq DESC LIMIT 1) RETURNING body', [this.#id]);
            return row ? JSON.parse(row.body) : undefined;
          }
          async clearSession() { await this.#pool.query('DELETE FROM "Conversations" WHERE id = $1', [this.#id]); }
        }`,
    },
  },
  {
    name: "one jsonb array a conversation, appended to in SQL",
    edits: {
      [STORE]: wholeList({
        table: "id text PRIMARY KEY, items jsonb",
        read: `return ${READ_ROW};`,
        write: WRITE_ROW,
      })[STORE].replace(
        "await this.write([...(await this.read()), ...items]);",
        () =>
          `await this.pool.query("INSERT INTO chats VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET items = chats.items || $2", [this.id, JSON.stringify(items)]);`,
      ),
    },
  },
];
