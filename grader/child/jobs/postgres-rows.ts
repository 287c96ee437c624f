// Carries a lab's own tables from one scratch database to the next.
import type pg from "pg";
import { LearnerError } from "../../course/learner-error.ts";
import { messageOf } from "../../errors.ts";
import type { Tables } from "../../protocol/jobs.ts";

/** Oldest first, since a table can refer only to one that exists. Names come quoted. */
const TABLES = `
  SELECT quote_ident(relname) AS name FROM pg_class
  WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace ORDER BY oid`;
const COLUMNS = `
  SELECT attname AS key, quote_ident(attname) AS name, pg_get_serial_sequence($1, attname) AS sequence
  FROM pg_attribute
  WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''`;

export async function readRows(pool: pg.Pool): Promise<Tables> {
  const tables: Tables = {};
  for (const name of await tableNames(pool)) {
    const { rows } = await pool.query(`SELECT to_json(t.*) AS row FROM ${name} t`);
    tables[name] = rows.map(({ row }) => row);
  }
  return tables;
}

/** Replaces the rows of those tables that the code still makes. */
export async function restoreRows(pool: pg.Pool, stored: Tables): Promise<void> {
  const names = (await tableNames(pool)).filter((name) => Object.hasOwn(stored, name));
  for (const name of names.toReversed()) await pool.query(`DELETE FROM ${name}`);
  for (const name of names) {
    await insert(pool, name, stored[name] ?? []).catch((error) => {
      throw new LearnerError(
        `This conversation's rows no longer fit your table ${name}: ${messageOf(error)}\n` +
          "To go on with the table as it is now, start again with an empty database.",
      );
    });
  }
}

async function insert(pool: pg.Pool, table: string, rows: unknown[]): Promise<void> {
  const { rows: all } = await pool.query(COLUMNS, [table]);
  const columns = all.filter(({ key }) => key in Object(rows[0]));
  if (columns.length === 0) return;
  const list = columns.map(({ name }) => name).join();
  await pool.query(
    `INSERT INTO ${table} (${list}) OVERRIDING SYSTEM VALUE
     SELECT ${list} FROM json_populate_recordset(NULL::${table}, $1)`,
    [JSON.stringify(rows)],
  );
  for (const { name, sequence } of columns) {
    if (sequence) await pool.query(`SELECT setval($1, max(${name})) FROM ${table}`, [sequence]);
  }
}

async function tableNames(pool: pg.Pool): Promise<string[]> {
  return (await pool.query(TABLES)).rows.map(({ name }) => name);
}
