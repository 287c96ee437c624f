import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { NotFoundError, OpenAI } from "openai";
import { z } from "zod";
import { readProductDocs } from "../../../fixtures/acme/product-docs.ts";
import { progressLine } from "../../report/progress-line.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";
import type { Endpoint } from "./server/endpoint.ts";
import { uploadDocs } from "./upload-docs.ts";

const VERSION = 1;

/** Vector store ids, by a hash of the base URL, the key, the project and the docs. */
const storesSchema = z.object({
  version: z.literal(VERSION),
  stores: z.record(z.string(), z.string()),
});

/** The id of an account's store of the product docs. They are uploaded only if it has none. */
export async function docsStoreFor(
  { account, query, headers }: Endpoint,
  signal: AbortSignal,
): Promise<string> {
  const client = new OpenAI({
    ...account,
    defaultQuery: query,
    defaultHeaders: headers,
    logLevel: "off",
  });
  const docs = readProductDocs();
  const file = statePath("live-docs.json");
  const { stores } = existsSync(file) ? readStored(file, VERSION, storesSchema) : { stores: {} };
  const owner = createHash("sha256")
    .update(JSON.stringify([account, docs]))
    .digest("hex");

  const known = (stores as Record<string, string>)[owner];
  if (known && (await isUsable(client, known, signal))) return known;
  progressLine.show("Uploading the product docs…");
  const id = await uploadDocs(client, docs, signal);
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
