import type pg from "pg";
import type { World } from "../../toolbox/index.ts";
import { loadStore, type Store } from "./store.ts";

// The tables are the learner's to design, so these work on whichever ones migrate made.

async function listTables(pool: pg.Pool): Promise<{ name: string; isLocal: boolean }[]> {
  const { rows } = await pool.query(`
    SELECT format('%I.%I', nspname, relname) AS name, nspname = current_schema() AS "isLocal"
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind = 'r' AND relpersistence <> 't' AND relowner = current_user::regrole
      AND nspname NOT IN ('pg_catalog', 'information_schema')`);
  return rows;
}

/** A migrated store, with the quoted names of its lasting tables. */
export async function openStoreWithTables(world: World): Promise<Store & { tables: string[] }> {
  const store = await loadStore(world);
  const others = new Set((await listTables(store.pool)).map(({ name }) => name));
  await store.migrate("migrate");
  const all = await listTables(store.pool);
  // A server given by --database-url holds other people's tables, in schemas that are not ours.
  const local = all.filter(({ isLocal }) => isLocal);
  const isAllOurs = !(await world.sharesPostgres());
  const own = local.length > 0 || !isAllOurs ? local : all.filter(({ name }) => !others.has(name));
  return { ...store, tables: own.map(({ name }) => name) };
}

/**
 * Does what Postgres is free to do to the rows of one batch: gives them one timestamp, and moves
 * them about on disk. An order that rests on either then fails every time, and not now and then.
 */
export async function unsettleRows(pool: pg.Pool, tables: string[]): Promise<void> {
  for (const table of tables) {
    const { rows: columns } = await pool.query<{ name: string; isClock: boolean }>(
      `SELECT quote_ident(attname) AS name,
              coalesce(pg_get_expr(adbin, adrelid) ~* 'now\\(|_timestamp', false) AS "isClock"
       FROM pg_attribute LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
       WHERE attrelid = $1::regclass AND attnum > 0
         AND NOT attisdropped AND attidentity = '' AND attgenerated = ''`,
      [table],
    );
    const assignments = columns.map(({ name, isClock }) =>
      isClock ? `${name} = (SELECT min(${name}) FROM ${table})` : `${name} = ${name}`,
    );
    // An update writes a row anew, after the others. The rewrite then puts the indexes in step.
    await pool.query(`
      DO $$ DECLARE place tid; BEGIN
        FOR place IN SELECT ctid FROM ${table} ORDER BY ctid DESC LOOP
          UPDATE ${table} SET ${assignments.join(", ")} WHERE ctid = place;
        END LOOP;
      EXCEPTION WHEN others THEN NULL; -- A table that forbids this is left as it is.
      END $$`);
    await pool.query(`VACUUM FULL ${table}`);
  }
}

/** Moves every timestamp ten years back. */
export async function ageRows(pool: pg.Pool, tables: string[]): Promise<void> {
  for (const table of tables) {
    const { rows } = await pool.query<{ name: string }>(
      `SELECT quote_ident(attname) AS name FROM pg_attribute
       WHERE attrelid = $1::regclass AND NOT attisdropped AND attgenerated = ''
         AND atttypid IN ('timestamp'::regtype, 'timestamptz'::regtype)`,
      [table],
    );
    if (rows.length === 0) continue;
    const assignments = rows.map(({ name }) => `${name} = ${name} - interval '10 years'`);
    await pool.query(`
      DO $$ BEGIN UPDATE ${table} SET ${assignments.join(", ")};
      EXCEPTION WHEN others THEN NULL; -- A table that forbids this is left as it is.
      END $$`);
  }
}

/** Makes the database refuse any row that holds `marker`, as a full disk might refuse any row. */
export async function refuseRowsWith(
  pool: pg.Pool,
  tables: string[],
  marker: string,
): Promise<void> {
  for (const table of tables) {
    await pool.query(
      `ALTER TABLE ${table} ADD CHECK (strpos((${table}.*)::text, '${marker}') = 0) NOT VALID`,
    );
  }
}
