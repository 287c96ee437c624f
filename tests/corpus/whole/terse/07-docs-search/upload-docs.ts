import { readdir, readFile } from "node:fs/promises";
import { type OpenAI, toFile } from "openai";

export async function uploadDocs(c: OpenAI, d: string): Promise<string> {
  const N = (await readdir(d, { withFileTypes: true })).filter(
    (e) => !e.isDirectory() && /\.md$/.test(e.name),
  );
  const file_ids = await Promise.all(
    N.map(
      async ({ name: n }) =>
        (
          await c.files.create({
            purpose: "assistants",
            file: await toFile(await readFile(`${d}/${n}`), n),
          })
        ).id,
    ),
  );
  const { id } = await c.vectorStores.create({ name: "d" });
  if (!file_ids.length) return id;
  await c.vectorStores.fileBatches.create(id, { file_ids });
  for (let i = 0; i < 600; i++) {
    const f = (await c.vectorStores.retrieve(id)).file_counts;
    if (f.failed + f.cancelled) throw new Error(`${f.failed + f.cancelled} not indexed`);
    if (f.completed === file_ids.length) return id;
    await new Promise((r) => setTimeout(r, 500));
  }
  throw new Error("indexing stalled");
}
