import { randomBytes } from "node:crypto";
import pg from "pg";
import { parseIntoClientConfig } from "pg-connection-string";
import { messageOf, UsageError } from "../../errors.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import type { Database, KeptDatabase } from "./database.ts";

const CONNECT_TIMEOUT_MS = 5_000;

/** A throwaway schema on the user's own server. Nothing else there is touched. */
export async function connectToServer(databaseUrl: string): Promise<Database> {
  const schema = `workbook_${randomBytes(6).toString("hex")}`;
  const { admin, address } = await openSchema(databaseUrl, schema);
  const drop = async (): Promise<void> => {
    await admin.query(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1",
      [schema],
    );
    await admin.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
  };
  return {
    async empty() {
      await drop();
      await admin.query(`CREATE SCHEMA ${schema}`);
      return address;
    },
    isRunning: () => !admin.ending,
    async stop() {
      if (!admin.ending) await drop().finally(() => admin.end());
    },
  };
}

/** A schema on the user's own server that stays there. */
export async function keepOnServer(databaseUrl: string, schema: string): Promise<KeptDatabase> {
  const { admin, address } = await openSchema(databaseUrl, schema);
  return { address, close: () => admin.end() };
}

async function openSchema(
  databaseUrl: string,
  schema: string,
): Promise<{ admin: pg.Pool; address: DatabaseAddress }> {
  if (!/^postgres(ql)?:\/\//.test(databaseUrl) || !URL.canParse(databaseUrl)) {
    throw new UsageError(
      "--database-url needs a URL like postgres://user:password@host:5432/name.",
    );
  }
  const url = new URL(databaseUrl);
  const admin = new pg.Pool({
    connectionString: databaseUrl,
    max: 1,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  admin.on("error", () => {});
  try {
    await admin.query(`CREATE SCHEMA IF NOT EXISTS ${schema}`);
  } catch (error) {
    await admin.end();
    const why = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new UsageError(`Cannot use the Postgres server at ${url.host}: ${why}`);
  }
  // `pg` fills in what the URL leaves out from the environment, which a step's process lacks.
  const { host, port, user, database, password } = new pg.Client(databaseUrl);
  const given = parseIntoClientConfig(databaseUrl);
  const settings = {
    ...given,
    ...{ host, port, user, database, password: password || undefined },
    options: [given.options, `-c search_path=${schema}`].filter(Boolean).join(" "),
    application_name: schema,
  };
  return { admin, address: { settings, isSingleSession: false } };
}
