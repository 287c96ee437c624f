import type pg from "pg";

/** Every row as text, to tell whether anything was written. */
export async function dumpRows(pool: pg.Pool, tables: string[]): Promise<string> {
  const dump: string[] = [];
  for (const table of tables) {
    const { rows } = await pool.query(`SELECT (t.*)::text AS line FROM ${table} t`);
    dump.push(...rows.map(({ line }) => line));
  }
  return dump.sort().join("\n");
}
