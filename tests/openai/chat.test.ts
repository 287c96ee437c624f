import { expect, test } from "vitest";
import { classifier, collect, fakeClient, MODEL, refusalOf, user, weather } from "./fake-client.ts";

const forcedCall = {
  tools: [{ type: "function", function: weather }],
  tool_choice: { type: "function", function: { name: weather.name } },
};
const calling = {
  role: "assistant",
  tool_calls: [{ id: "call_1", type: "function", function: { name: "f", arguments: "{}" } }],
};
const answer = { role: "tool", tool_call_id: "call_1", content: "sunny" };
const request = (body) => ({ model: MODEL, messages: [user("hello")], ...body });
const withTool = (changes) => ({
  tools: [{ type: "function", function: { ...weather, ...changes } }],
});

test("leading system messages are the instructions, and tool turns are items", async () => {
  const { api, client } = fakeClient();
  const messages = [{ role: "system", content: "Be brief." }, user("Weather?"), calling, answer];
  const completion = await client.chat.completions.create(request({ messages }));

  expect(completion.choices).toMatchObject([{ finish_reason: "stop" }]);
  expect(api.calls[0]).toMatchObject({
    api: "chat",
    responseId: completion.id,
    usage: { inputTokens: completion.usage.prompt_tokens },
    prompt: {
      instructions: "Be brief.",
      items: [{ role: "user" }, { type: "call" }, { output: "sunny" }],
    },
  });
});

test("structured output follows the schema", async () => {
  const { type, ...json_schema } = classifier.text.format;
  const completion = await fakeClient().client.chat.completions.parse(
    request({ response_format: { type, json_schema } }),
  );

  expect(json_schema.schema.properties.verdict.enum).toContain(
    completion.choices[0].message.parsed.verdict,
  );
});

test.each([
  ["stop", {}],
  ["tool_calls", forcedCall],
])("a stream that ends in %s adds up to the plain reply", async (ending, body) => {
  const plain = await fakeClient().client.chat.completions.create(request(body));
  const stream = fakeClient().client.chat.completions.stream(
    request({ ...body, stream_options: { include_usage: true } }),
  );
  const chunks = await collect(stream);
  const { annotations: _, ...message } = plain.choices[0].message;

  expect((await stream.finalChatCompletion()).choices).toMatchObject([
    { message, finish_reason: ending },
  ]);
  expect(chunks.at(-1)).toMatchObject({ choices: [], usage: plain.usage });
});

// biome-ignore format: a table
test.each([
  [{ messages: [calling] }, "messages", "did not have response messages: call_1"],
  [{ messages: [calling, user("hi"), answer] }, "messages.[1].role", "did not have response messages: call_1"],
  [{ messages: [user("hi"), answer] }, "messages.[1].role", "must be a response to a preceeding message"],
  [{ messages: [calling, { ...answer, tool_call_id: "call_2" }] }, "messages.[1].tool_call_id", "'call_2' not found"],
  [{ messages: [] }, "messages", "empty array"],
  [withTool({ name: "a".repeat(65) }), "tools[0].function.name", "maximum length 64"],
  [withTool({ parameters: { type: "object" } }), "tools[0].function.parameters", "'additionalProperties' is required"],
  [{ tools: [{ type: "file_search" }] }, "tools[0].type", "Invalid value: 'file_search'."],
  [{ ...forcedCall, tools: undefined }, "tool_choice", "no function named 'get_weather'"],
])("refuses case %#", async (body, param, words) => {
  const refusal = await refusalOf(fakeClient().client.chat.completions.create(request(body)));

  expect(refusal).toMatchObject({ status: 400, param, message: expect.stringContaining(words) });
});
