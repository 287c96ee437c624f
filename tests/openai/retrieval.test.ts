import { toFile } from "openai";
import { expect, test } from "vitest";
import { chunksOf } from "../../fixtures/openai/retrieval/chunks.ts";
import { countTokens } from "../../fixtures/openai/tokens.ts";
import { collect, fakeClient, refusalOf } from "./fake-client.ts";

async function emptyStore() {
  const { api, client } = fakeClient();
  const { id } = await client.vectorStores.create({ name: "docs" });
  const upload = async (name, text = "Rotate a key in Settings.") => {
    const file = await toFile(Buffer.from(text), name);
    return (await client.files.create({ file, purpose: "assistants" })).id;
  };
  const found = async (query, options?) =>
    (await client.vectorStores.search(id, { query, ...options })).data.map((hit) => hit.filename);
  return { api, client, stores: client.vectorStores, id, upload, found };
}

test.each([
  ["the file", (stores, id, _batch, fileId) => stores.files.poll(id, fileId)],
  ["its batch", (stores, id, batch) => stores.fileBatches.poll(id, batch.id)],
  ["its store", (stores, id) => stores.retrieve(id)],
  ["the list of files", (stores, id) => stores.files.list(id)],
])("a file is not searchable until %s is polled", async (_name, poll) => {
  const { api, stores, id, upload, found } = await emptyStore();
  const fileId = await upload("keys.md");
  const batch = await stores.fileBatches.create(id, { file_ids: [fileId] });

  expect(await found("rotating keys")).toEqual([]);
  expect(api.vectorStoreFiles(id)).toMatchObject([{ filename: "keys.md", status: "in_progress" }]);
  await poll(stores, id, batch, fileId);
  expect(await found("rotating keys")).toEqual(["keys.md"]);
});

test("a batch with a file that fails is completed, and says so only in its counts", async () => {
  const { api, stores, id, upload } = await emptyStore();
  api.faults.add("indexing-fails");
  const file_ids = [await upload("a.md"), await upload("b.md"), await upload("c.md")];
  const batch = await stores.fileBatches.createAndPoll(id, { file_ids });

  expect(batch).toMatchObject({ status: "completed", file_counts: { completed: 2, failed: 1 } });
  expect((await stores.files.list(id, { filter: "failed" })).data).toMatchObject([
    { id: file_ids[1], last_error: { code: "server_error" } },
  ]);
});

test("a cancelled batch stays cancelled", async () => {
  const { stores, id, upload } = await emptyStore();
  const batch = await stores.fileBatches.create(id, { file_ids: [await upload("a.md")] });
  await stores.fileBatches.cancel(batch.id, { vector_store_id: id });

  expect((await stores.fileBatches.poll(id, batch.id)).status).toBe("cancelled");
});

test.each([".csv", ".mdx", ".PDF"])(
  "a batch with a %s file attaches nothing",
  async (extension) => {
    const { api, stores, id, upload } = await emptyStore();
    const file_ids = [await upload("a.md"), await upload(`b${extension}`)];

    expect(await refusalOf(stores.fileBatches.create(id, { file_ids }))).toMatchObject({
      param: "file_ids",
      code: "unsupported_file",
      message: expect.stringContaining(`Files with extensions [${extension}] are not supported`),
    });
    expect(api.vectorStoreFiles(id)).toEqual([]);
  },
);

test("search ranks, filters and limits, and forgets a deleted file", async () => {
  const { client, stores, id, upload, found } = await emptyStore();
  const [best, other] = [await upload("best.md"), await upload("other.md", "A key is secret.")];
  await stores.files.createAndPoll(id, { file_id: best, attributes: { year: 2020 } });
  await stores.files.createAndPoll(id, { file_id: other, attributes: { year: 2026 } });
  const filters = { type: "and", filters: [{ type: "gt", key: "year", value: 2024 }] };

  expect(await found("rotate key")).toEqual(["best.md", "other.md"]);
  expect(await found("rotate key", { max_num_results: 1 })).toEqual(["best.md"]);
  expect(await found("rotate key", { filters })).toEqual(["other.md"]);
  await client.files.delete(best);
  expect(await found("rotate key")).toEqual(["other.md"]);
});

test("lists come in pages, newest first, and content comes back as sent", async () => {
  const { client, upload } = await emptyStore();
  const ids = [await upload("é.md", "héllo"), await upload("b.md"), await upload("c.md")];
  const files = await collect(client.files.list({ limit: 2 }));

  expect(files.map(({ filename }) => filename)).toEqual(["c.md", "b.md", "é.md"]);
  expect(await (await client.files.content(ids[0])).text()).toBe("héllo");
  expect((await refusalOf(client.files.list({ limit: 0 }))).code).toBe("integer_below_min_value");
});

test("full storage refuses more until something is deleted", async () => {
  const { client, upload } = await emptyStore();
  const large = "a".repeat(15 * 1024 * 1024);
  for (const name of "abc") await upload(`${name}.txt`, large);
  const last = await upload("d.txt", large);

  expect((await refusalOf(upload("e.txt", large))).code).toBe("storage_limit_exceeded");
  await client.files.delete(last);
  expect(await upload("e.txt", large)).toMatch(/^file-/);
});

test("chunks keep to their size, overlap, and lose no line", () => {
  const lines = Array.from({ length: 300 }, (_, line) => `This is line ${line}.\n`);
  const chunks = chunksOf(lines.join(""), {
    max_chunk_size_tokens: 200,
    chunk_overlap_tokens: 100,
  });

  expect(Math.max(...chunks.map(countTokens))).toBeLessThanOrEqual(200);
  expect(chunks[0]).toContain(chunks[1].slice(0, 20));
  expect(lines.filter((line) => !chunks.some((chunk) => chunk.includes(line)))).toEqual([]);
});
