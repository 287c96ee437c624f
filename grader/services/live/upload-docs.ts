import { type OpenAI, toFile } from "openai";
import type { ProductDoc } from "../../../fixtures/acme/product-docs.ts";

/** Storage is charged by the day, so a store that is no longer used should go by itself. */
const KEPT_UNUSED_DAYS = 7;
/** The client's own polling never gives up. */
const INDEXING_LIMIT_MS = 120_000;
const CLEAN_UP = { timeout: 5_000, maxRetries: 0 };

/** Gives the id of a new store of the docs. If it fails or is stopped, it removes what it made. */
export async function uploadDocs(
  client: OpenAI,
  docs: ProductDoc[],
  interrupt: AbortSignal,
): Promise<string> {
  const deadline = AbortSignal.timeout(INDEXING_LIMIT_MS);
  const signal = AbortSignal.any([interrupt, deadline]);
  const undo: (() => Promise<unknown>)[] = [];
  try {
    const store = await client.vectorStores.create(
      {
        name: "Agents Workbook: Acme Cloud product docs",
        expires_after: { anchor: "last_active_at", days: KEPT_UNUSED_DAYS },
      },
      { signal },
    );
    undo.push(() => client.vectorStores.delete(store.id, CLEAN_UP));

    // One at a time, so that no upload is still under way when another fails.
    const ids: string[] = [];
    for (const { filename, text } of docs) {
      const file = await toFile(Buffer.from(text), filename);
      const { id } = await client.files.create({ file, purpose: "assistants" }, { signal });
      undo.push(() => client.files.delete(id, CLEAN_UP));
      ids.push(id);
    }

    const { fileBatches } = client.vectorStores;
    const { id } = await fileBatches.create(store.id, { file_ids: ids }, { signal });
    const { completed } = (await fileBatches.poll(store.id, id, { signal })).file_counts;
    if (completed < docs.length) throw new Error(`${completed} of ${docs.length} were indexed.`);
    return store.id;
  } catch (error) {
    const isLate = deadline.aborted;
    await Promise.allSettled(undo.map((remove) => remove()));
    throw isLate
      ? new Error(`They were not indexed within ${INDEXING_LIMIT_MS / 1_000} s.`)
      : error;
  }
}
