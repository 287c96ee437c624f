import { messageOf, UsageError } from "../../errors.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import type { Database, KeptDatabase } from "../../runner/postgres/database.ts";
import type { DatabasePool } from "../../runner/postgres/database-pool.ts";
import { openKeptPglite } from "../../runner/postgres/pglite-database.ts";
import { takeLock } from "../../workspace/lock.ts";
import { statePath } from "../../workspace/stored-file.ts";
import type { ConversationRecord } from "./record.ts";

/** A conversation's Postgres. It starts when the learner's code first needs it. */
export interface ConversationDatabase {
  storage: NonNullable<ConversationRecord["storage"]>;
  /** Asked once by each process. */
  address(): Promise<DatabaseAddress>;
  close(): Promise<void>;
}

/** Empty for each process, which fills it from the conversation's record. So a message can be taken back. */
export function scratchDatabase(pool: DatabasePool): ConversationDatabase {
  let taken: Promise<Database> | undefined;
  return {
    storage: "record",
    async address(): Promise<DatabaseAddress> {
      if (taken && !(await taken).isRunning()) taken = undefined;
      taken ??= pool.take();
      return (await taken).empty();
    },
    close: async () => taken?.then((database) => pool.giveBack(database)).catch(() => {}),
  };
}

/**
 * Each conversation has a schema of its own. A learner who changes their table then needs only a
 * new conversation: `CREATE TABLE IF NOT EXISTS` would keep the old one.
 */
export function keptDatabase(conversationId: string, url?: string): ConversationDatabase {
  const schema = `workbook_${conversationId}`;
  let opened: Promise<KeptDatabase> | undefined;
  return {
    storage: url === undefined ? "pglite" : "server",
    async address(): Promise<DatabaseAddress> {
      opened ??= url === undefined ? openPglite(schema) : openOnServer(url, schema);
      return (await opened).address;
    },
    close: async () => (await opened?.catch(() => undefined))?.close(),
  };
}

async function openOnServer(url: string, schema: string): Promise<KeptDatabase> {
  return (await import("../../runner/postgres/server-database.ts")).keepOnServer(url, schema);
}

async function openPglite(schema: string): Promise<KeptDatabase> {
  const dir = statePath("postgres");
  const release = takeLock(
    `${dir}.lock`,
    "Another chat is using this project's PGlite database, which serves one at a time.",
  );
  try {
    const { address, close } = await openKeptPglite((await ensureBuild()).dir, dir, schema);
    return { address, close: () => close().finally(release) };
  } catch (error) {
    release();
    throw new UsageError(
      `The database in ${dir} cannot be opened. To start afresh, without the history of earlier ` +
        `chats, move that folder away.\n${messageOf(error)}`,
    );
  }
}
