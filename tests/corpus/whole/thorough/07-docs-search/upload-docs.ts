import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type OpenAI, toFile } from "openai";

export async function uploadDocs(client: OpenAI, dir: string): Promise<string> {
  const names = (await readdir(dir, { withFileTypes: true }))
    .filter((e) => e.isFile() && e.name.endsWith(".md"))
    .map((e) => e.name);
  const store = await client.vectorStores.create({ name: "Acme product docs" });
  for (const name of names) {
    const file = await client.files.create({
      file: await toFile(await readFile(join(dir, name)), name),
      purpose: "assistants",
    });
    let entry = await client.vectorStores.files.create(store.id, { file_id: file.id });
    for (let tries = 0; entry.status === "in_progress" && tries < 120; tries++) {
      await sleep(1000);
      entry = await client.vectorStores.files.retrieve(file.id, { vector_store_id: store.id });
    }
    console.log("[debug] indexed", name, entry.status);
    if (entry.status !== "completed")
      throw new Error(`${name} was not indexed: ${entry.last_error?.message ?? entry.status}`);
  }
  return store.id;
}
