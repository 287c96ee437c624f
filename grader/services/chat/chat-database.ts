import { messageOf, UsageError } from "../../errors.ts";
import { ensureBuild } from "../../runner/build/current-build.ts";
import type { KeptDatabase } from "../../runner/postgres/database.ts";
import { openKeptPglite } from "../../runner/postgres/pglite-database.ts";
import { takeLock } from "../../workspace/lock.ts";
import { statePath } from "../../workspace/stored-file.ts";

/**
 * Each conversation has a schema of its own. A learner who changes their table then needs only a
 * new conversation: `CREATE TABLE IF NOT EXISTS` would keep the old one.
 */
export async function openChatDatabase(
  conversationId: string,
  databaseUrl: string | undefined,
): Promise<KeptDatabase> {
  const schema = `workbook_${conversationId}`;
  if (databaseUrl !== undefined) {
    return (await import("../../runner/postgres/server-database.ts")).keepOnServer(
      databaseUrl,
      schema,
    );
  }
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
