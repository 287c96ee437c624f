import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { NotFoundError, OpenAI, toFile } from "openai";
import { z } from "zod";
import { type ProductDoc, readProductDocs } from "../../../fixtures/acme/product-docs.ts";
import { progressLine } from "../../report/progress-line.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";

const VERSION = 1;
/** Storage is charged by the day, so a store that is no longer used should go by itself. */
const KEPT_UNUSED_DAYS = 7;

/** Vector store ids, by a hash of the base URL, the key and the docs. */
const storesSchema = z.object({
  version: z.literal(VERSION),
  stores: z.record(z.string(), z.string()),
});

/** The id of an account's store of the product docs. They are uploaded only if it has none. */
export async function docsStoreFor(
  account: { baseURL: string; apiKey: string },
  signal: AbortSignal,
): Promise<string> {
  const client = new OpenAI({ ...account, logLevel: "off" });
  const docs = readProductDocs();
  const file = statePath("live-docs.json");
  const { stores } = existsSync(file) ? readStored(file, VERSION, storesSchema) : { stores: {} };
  const owner = createHash("sha256")
    .update(JSON.stringify([account, docs]))
    .digest("hex");

  const known = (stores as Record<string, string>)[owner];
  if (known && (await isUsable(client, known, signal))) return known;
  progressLine.show("Uploading the product docs…");
  const id = await upload(client, docs, signal);
  const record = { version: VERSION, stores: { ...stores, [owner]: id } };
  writeStored(file, record);
  progressLine.clear();
  console.error(`Uploaded ${docs.length} product docs to ${id}.\n`);
  return id;
}

async function isUsable(client: OpenAI, id: string, signal: AbortSignal): Promise<boolean> {
  try {
    return (await client.vectorStores.retrieve(id, { signal })).status !== "expired";
  } catch (error) {
    if (error instanceof NotFoundError) return false;
    throw error;
  }
}

async function upload(client: OpenAI, docs: ProductDoc[], signal: AbortSignal): Promise<string> {
  const { id } = await client.vectorStores.create(
    {
      name: "Agents Workbook: Acme Cloud product docs",
      expires_after: { anchor: "last_active_at", days: KEPT_UNUSED_DAYS },
    },
    { signal },
  );
  const files = await Promise.all(
    docs.map(({ filename, text }) => toFile(Buffer.from(text), filename)),
  );
  const batch = await client.vectorStores.fileBatches.uploadAndPoll(id, { files }, { signal });
  const { completed } = batch.file_counts;
  if (completed < docs.length) throw new Error(`${completed} of ${docs.length} were indexed.`);
  return id;
}
