import { describe, expect, test } from "vitest";
import {
  classifier,
  collect,
  fakeClient,
  forcedCall,
  MODEL,
  refusalOf,
  user,
} from "./fake-client.ts";

const REASONING = { model: "gpt-5", reasoning: { effort: "low" } };
const answerTo = ({ call_id }) => ({ type: "function_call_output", call_id, output: "sunny" });

describe("streaming", () => {
  const orderOf = (events) =>
    events
      .map(({ type }) => type.replace("response.", ""))
      .filter((type, index, types) => type !== types[index - 1])
      .join(" ");
  const item = (events) => `output_item.added ${events} output_item.done`;
  const message = (events) => item(`content_part.added ${events} content_part.done`);
  const whole = (...items) => `created in_progress ${items.join(" ")} completed`;

  test("text comes in numbered deltas that add up to the reply", async () => {
    const events = await collect(fakeClient().respond({ stream: true }));
    const text = events.map(({ delta }) => delta ?? "").join("");

    expect(orderOf(events)).toBe(whole(message("output_text.delta output_text.done")));
    expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
    expect(events.at(-1).response.output[0].content[0].text).toBe(text);
  });

  test("the client's own helper rebuilds a call", async () => {
    const stream = fakeClient().client.responses.stream({
      model: MODEL,
      input: "Oslo",
      ...forcedCall,
    });
    const events = await collect(stream);

    expect(orderOf(events)).toBe(
      whole(item("function_call_arguments.delta function_call_arguments.done")),
    );
    expect((await stream.finalResponse()).output[0].parsed_arguments).toHaveProperty("city");
  });

  test("a refusal has events of its own", async () => {
    const { api, respond } = fakeClient();
    api.faults.add("classifier-refuses");
    const events = await collect(respond({ ...classifier, stream: true }));

    expect(orderOf(events)).toBe(whole(message("refusal.delta refusal.done")));
  });

  test("a search comes before the message that cites it", async () => {
    const { api, respond } = fakeClient();
    const storeId = api.addVectorStore([
      { filename: "keys.md", text: "Rotate a key in Settings." },
    ]);
    const events = await collect(
      respond({
        input: "How do I rotate a key?",
        instructions: "Quote the passage and name the document.",
        tools: [{ type: "file_search", vector_store_ids: [storeId] }],
        include: ["file_search_call.results"],
        stream: true,
      }),
    );
    const [search, reply] = events.at(-1).response.output;

    expect(orderOf(events)).toBe(
      whole(
        item("file_search_call.in_progress file_search_call.searching file_search_call.completed"),
        message("output_text.delta output_text.annotation.added output_text.done"),
      ),
    );
    expect(search.results).toMatchObject([{ filename: "keys.md", vector_store_id: storeId }]);
    expect(reply.content[0].annotations).toMatchObject([{ file_id: search.results[0].file_id }]);
  });

  test("a missing store fails inside the stream", async () => {
    const { api, respond } = fakeClient();
    const body = { tools: [{ type: "file_search", vector_store_ids: ["vs_1"] }], stream: true };
    const text = await (await respond(body).asResponse()).text();

    expect(text.match(/(?<=^event: ).*/gm)).toEqual([
      "response.created",
      "response.in_progress",
      "error",
      "response.failed",
    ]);
    expect(api.calls[0].outcome).toBe("refused");
    await expect(collect(respond(body))).rejects.toThrow(
      "Vector store with id ['vs_1'] not found.",
    );
  });
});

describe("state on the server", () => {
  test("a previous response brings its items and its open call, but not its instructions", async () => {
    const { api, respond } = fakeClient();
    const first = await respond({ ...forcedCall, instructions: "Be brief." });
    const next = { previous_response_id: first.id };

    expect((await refusalOf(respond(next))).message).toContain("No tool output found");
    await respond({ ...next, input: [answerTo(first.output[0])] });
    expect(api.calls.at(-1).prompt).toMatchObject({
      instructions: "",
      items: [{ text: "hello" }, { type: "call" }, { output: "sunny" }],
    });
  });

  test("a response can be fetched until it is deleted, and never if unstored", async () => {
    const { client, respond } = fakeClient();
    const [stored, unstored] = [await respond({}), await respond({ store: false })];

    expect(await client.responses.retrieve(stored.id)).toEqual(stored);
    expect((await client.responses.inputItems.list(stored.id)).data).toMatchObject([
      { role: "user", content: [{ text: "hello" }] },
    ]);
    await client.responses.delete(stored.id);
    for (const { id } of [stored, unstored]) {
      expect((await refusalOf(client.responses.retrieve(id))).status).toBe(404);
    }
  });

  test("a conversation gathers each turn", async () => {
    const { api, client, respond } = fakeClient();
    const { id } = await client.conversations.create({ items: [user("first")] });
    await respond({ conversation: id });
    const items = await collect(client.conversations.items.list(id, { order: "asc", limit: 2 }));
    await client.conversations.items.delete(items[0].id, { conversation_id: id });
    await respond({ conversation: { id }, input: "last" });

    expect(items.map(({ role }) => role)).toEqual(["user", "user", "assistant"]);
    expect(api.calls[1].prompt.items).toMatchObject([{ text: "hello" }, {}, { text: "last" }]);
  });

  test("a reference stands for a stored item", async () => {
    const { api, respond } = fakeClient();
    const first = await respond({});
    await respond({ input: [{ type: "item_reference", id: first.output[0].id }, user("more")] });

    expect(api.calls[1].prompt.items[0].text).toBe(first.output_text);
  });

  test("the oldest responses and log entries make room", async () => {
    const { api, client, respond } = fakeClient({ logLimit: 2 });
    const image = {
      type: "input_image",
      image_url: `data:image/png;base64,${"a".repeat(6_000_000)}`,
    };
    const ids = [];
    for (let count = 0; count < 3; count++)
      ids.push((await respond({ input: [user([image])] })).id);

    expect(api.calls.map(({ responseId }) => responseId)).toEqual(ids.slice(1));
    expect((await refusalOf(client.responses.retrieve(ids[0]))).status).toBe(404);
    expect((await client.responses.retrieve(ids[2])).id).toBe(ids[2]);
  });
});

describe("reasoning items", () => {
  test("an item cannot be parted from the reasoning issued with it", async () => {
    const { respond } = fakeClient();
    const [thought, call] = (await respond({ ...REASONING, ...forcedCall })).output;
    const refusal = await refusalOf(respond({ ...REASONING, input: [call, answerTo(call)] }));

    expect(refusal.message).toBe(
      `Item '${call.id}' of type 'function_call' was provided without its required 'reasoning' item: '${thought.id}'.`,
    );
  });

  test("a later process knows stored reasoning, and only that", async () => {
    const replay = async (store) => {
      const { output } = await fakeClient().respond({ ...REASONING, store });
      return fakeClient({ idSalt: "later" }).respond({ input: [...output, user("more")] });
    };

    expect((await replay(true)).status).toBe("completed");
    expect((await refusalOf(replay(false))).status).toBe(404);
  });
});

test("ids repeat with the seed and salt, and never within one fake", async () => {
  const callId = async ({ respond }) => (await respond(forcedCall)).output[0].call_id;
  const fake = fakeClient();
  const first = await callId(fake);

  expect(await callId(fakeClient())).toBe(first);
  expect(await callId(fake)).not.toBe(first);
  expect(await callId(fakeClient({ idSalt: "resumed" }))).not.toBe(first);
});

test("a reply is cut at max_output_tokens", async () => {
  const [call] = (await fakeClient().respond(forcedCall)).output;
  const input = [
    user("Weather?"),
    call,
    { ...answerTo(call), output: "sunny and warm ".repeat(30) },
  ];
  const response = await fakeClient().respond({ input, max_output_tokens: 16 });

  expect(response).toMatchObject({
    status: "incomplete",
    incomplete_details: { reason: "max_output_tokens" },
    usage: { output_tokens: 16 },
  });
});
