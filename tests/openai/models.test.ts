import { CompactionModelInfo } from "@openai/agents/sandbox";
import { toFile } from "openai";
import { describe, expect, test } from "vitest";
import { familyOf } from "../../fixtures/openai/inference/model-families.ts";
import { fakeClient, MODEL, refusalOf, user, weather } from "./fake-client.ts";

test.each([
  ["gpt-5.6-luna", undefined, true],
  ["gpt-5.6-luna", "none", false],
  ["gpt-5.4-mini", undefined, false],
  ["gpt-5.4-mini", "low", true],
  ["gpt-5", undefined, true],
  ["o4-mini", undefined, true],
  ["gpt-4.1", undefined, false],
  ["llama-4", "high", false],
])("%s with the effort %s gives a reasoning item: %s", async (model, effort, reasons) => {
  const { output } = await fakeClient().respond({ model, reasoning: { effort } });

  expect(output.map(({ type }) => type)).toEqual(reasons ? ["reasoning", "message"] : ["message"]);
});

describe("over Chat Completions", () => {
  const tools = [{ type: "function", function: weather }];
  const complete = (body) =>
    fakeClient().client.chat.completions.create({ messages: [user("hello")], ...body });

  test.each([undefined, "low"])("GPT-5.6 refuses tools with the effort %s", async (effort) => {
    const request = complete({ model: "gpt-5.6-luna", tools, reasoning_effort: effort });

    expect(await refusalOf(request)).toMatchObject({ status: 400, param: "reasoning_effort" });
  });

  test.each([
    { model: "gpt-5.6-luna", tools, reasoning_effort: "none" },
    { model: "gpt-5.6-luna", reasoning_effort: "low" },
    { model: "gpt-5", tools },
  ])("request %# is accepted", async (body) => {
    expect((await complete(body)).choices).toHaveLength(1);
  });

  test("an effort is checked too", async () => {
    const request = complete({ model: "gpt-5", reasoning_effort: "none" });

    expect(await refusalOf(request)).toMatchObject({ code: "unsupported_value" });
  });
});

test("models are listed, and any name is found", async () => {
  const { models } = fakeClient().client;

  expect((await models.list()).data.map(({ id }) => id)).toContain("gpt-5.6-luna");
  expect(await models.retrieve("llama-4")).toMatchObject({ id: "llama-4", object: "model" });
});

test("embeddings have unit length, and are close when texts share words", async () => {
  const { embeddings } = fakeClient().client;
  const model = "text-embedding-3-small";
  const input = ["Rotate an API key", "rotate the API key", "Export invoices"];
  const [key, same, other] = (await embeddings.create({ model, input })).data;
  const cosine = (a, b) => a.embedding.reduce((sum, x, at) => sum + x * b.embedding[at], 0);
  const short = { model, input: input[0], dimensions: 8, encoding_format: "float" };

  expect(key.embedding).toHaveLength(1_536);
  expect([key, same, other].map((one) => cosine(key, one).toFixed(2))).toEqual([
    "1.00",
    "0.75",
    "0.00",
  ]);
  expect((await embeddings.create(short)).data[0].embedding).toHaveLength(8);
  expect(await refusalOf(embeddings.create({ model, input: "" }))).toMatchObject({ status: 400 });
});

test("a compacted history keeps the user's messages, and can be sent back", async () => {
  const { client, respond } = fakeClient();
  const { id } = await respond({ input: "Hello!" });
  const { output } = await client.responses.compact({ model: MODEL, previous_response_id: id });

  expect(output).toMatchObject([
    { role: "user", content: [{ text: "Hello!" }] },
    { type: "compaction" },
  ]);
  expect((await respond({ input: [...output, user("hello")] })).status).toBe("completed");
});

test("a stored response is not retrieved as a stream", async () => {
  const { client, respond } = fakeClient();
  const request = client.responses.retrieve((await respond({})).id, { stream: true });

  expect(await refusalOf(request)).toMatchObject({ status: 400, param: "stream" });
});

test("a file's expiry is checked and reported", async () => {
  const { files } = fakeClient().client;
  const upload = async (seconds) =>
    files.create({
      file: await toFile(Buffer.from("x"), "a.md"),
      purpose: "assistants",
      expires_after: { anchor: "created_at", seconds },
    });
  const { id, created_at } = await upload(3_600);

  expect((await files.retrieve(id)).expires_at).toBe(created_at + 3_600);
  expect(await refusalOf(upload(60))).toMatchObject({ param: "expires_after.seconds" });
});

test("a trace's metadata holds only strings", async () => {
  const { api, client } = fakeClient();
  const ingest = (metadata) =>
    client.post("/traces/ingest", { body: { data: [{ object: "trace", metadata }] } });
  await ingest({ plan: "pro" });

  expect(await refusalOf(ingest({ turns: 3 }))).toMatchObject({ param: "data[0].metadata.turns" });
  expect(api.traceExports).toHaveLength(1);
});

test("the table has each window that the SDK knows", async () => {
  const { models } = fakeClient().client;
  const names = (await models.list()).data.map(({ id }) => id);
  const known = names.filter((name) => CompactionModelInfo.forModel(name));

  expect(known.length).toBeGreaterThan(10);
  expect(known.map((name) => [name, familyOf(name).contextWindow])).toEqual(
    known.map((name) => [name, CompactionModelInfo.forModel(name).contextWindow]),
  );
  expect(names).toContain("gpt-6-astra");
});

test("GPT-6 Astra cannot stop reasoning", async () => {
  const request = fakeClient().respond({ model: "gpt-6-astra", reasoning: { effort: "none" } });

  expect((await refusalOf(request)).message).toContain(
    "'low', 'medium', 'high', 'xhigh', and 'max'",
  );
});
