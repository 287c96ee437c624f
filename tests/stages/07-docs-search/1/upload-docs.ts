import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type OpenAI, toFile } from "openai";

/** Puts a folder's Markdown files in a new vector store, and gives its id once all are indexed. */
export async function uploadDocs(client: OpenAI, dir: string): Promise<string> {
  const names = (await readdir(dir)).filter((name) => name.endsWith(".md"));
  const files = await Promise.all(
    names.map((name) => toFile(readFile(join(dir, name)), name)),
  );
  const store = await client.vectorStores.create({ name: "Acme docs" });
  await client.vectorStores.fileBatches.uploadAndPoll(store.id, { files });
  return store.id;
}
