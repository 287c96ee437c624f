import { describe, expect, test } from "vitest";
import { z } from "zod";
import { fakeClient, forcedCall, refusalOf, strictObject, user, weather } from "./fake-client.ts";

const call = { type: "function_call", call_id: "call_1", name: "get_weather", arguments: "{}" };
const output = { type: "function_call_output", call_id: "call_1", output: "sunny" };
const thought = { type: "reasoning", id: "rs_1", summary: [] };
const encrypted = { ...thought, encrypted_content: "gAAAA" };
const named = (name) => ({ tools: [{ type: "function", ...weather, name }] });

// biome-ignore format: a table
test.each([
  ["a call with no output", { input: [user("hi"), call] }, 400, "input", null, "No tool output found for function call call_1."],
  ["an output with no call", { input: [output] }, 400, "input", null, "No tool call found for function call output with call_id call_1."],
  ["an id used twice", { input: [{ ...call, id: "fc_1" }, { ...call, id: "fc_1" }, output] }, 400, "input", null, "Duplicate item found with id fc_1."],
  ["an id of the wrong kind", { input: [{ ...call, id: "call_1" }, output] }, 400, "input[0].id", "invalid_value", "Expected an ID that begins with 'fc'."],
  ["an unknown key in an item", { input: [{ ...user("hi"), bogus: 1 }] }, 400, "input[0].bogus", "unknown_parameter", "Unknown parameter: 'input[0].bogus'."],
  ["a status on reasoning", { input: [{ ...encrypted, status: "completed" }] }, 400, "input[0].status", "unknown_parameter", "Unknown parameter"],
  ["reasoning at the end", { input: [user("hi"), encrypted] }, 400, "input", null, "without its required following item"],
  ["reasoning before a message with no id", { input: [encrypted, { role: "assistant", content: "42" }] }, 400, "input", null, "without its required following item"],
  ["unknown reasoning", { input: [thought, call, output] }, 404, "input", null, "Item with id 'rs_1' not found."],
  ["unknown reasoning, unstored", { input: [thought, call, output], store: false }, 404, "input", null, "Items are not persisted"],
  ["an unknown reference", { input: [{ id: "msg_1" }] }, 404, "input", null, "Item with id 'msg_1' not found."],
  ["an unknown item type", { input: [{ type: "function_call_result" }] }, 400, "input[0].type", "invalid_value", "Invalid value: 'function_call_result'. Supported values are: 'message', "],
  ["an unknown role", { input: [{ role: "tool", content: "x" }] }, 400, "input[0].role", "invalid_value", "'assistant', 'system', 'developer', and 'user'."],
  ["a chat content part", { input: [user([{ type: "text", text: "x" }])] }, 400, "input[0].content[0].type", "invalid_value", "Invalid value: 'text'."],
  ["an output that is an object", { input: [call, { ...output, output: {} }] }, 400, "input[1].output", "invalid_type", "expected one of a string or an array, but got an object instead."],
  ["a call with no call_id", { input: [{ ...call, call_id: undefined }] }, 400, "input[0].call_id", "missing_required_parameter", "Missing"],
  ["no input", { input: [] }, 400, null, "missing_required_parameter", "must be provided"],
  ["no model", { model: undefined }, 400, "model", "missing_required_parameter", "Missing required parameter: 'model'."],
  ["an unknown parameter", { max_tokens: 5 }, 400, "max_tokens", "unknown_parameter", "Unknown parameter"],
  ["a negative temperature", { temperature: -1 }, 400, "temperature", "decimal_below_min_value", "Expected a value >= 0, but got -1 instead."],
  ["temperature while reasoning", { model: "gpt-5", temperature: 0 }, 400, "temperature", null, "'temperature' is not supported with this model."],
  ["no effort before GPT-5.1", { model: "gpt-5-mini", reasoning: { effort: "none" } }, 400, "reasoning.effort", "unsupported_value", "'none' is not supported with the 'gpt-5-mini' model. Supported values are: 'minimal', 'low', 'medium', and 'high'."],
  ["minimal effort from GPT-5.1", { model: "gpt-5.6-luna", reasoning: { effort: "minimal" } }, 400, "reasoning.effort", "unsupported_value", "'minimal' is not supported"],
  ["an effort with no reasoning", { reasoning: { effort: "none" } }, 400, "reasoning.effort", "unsupported_parameter", "'reasoning.effort' is not supported with this model."],
  ["17 metadata keys", { metadata: { ...Array(17).fill("x") } }, 400, "metadata", "object_above_max_properties", "at most 16 properties, but got an object with 17 properties instead."],
  ["a long safety identifier", { safety_identifier: "a".repeat(65) }, 400, "safety_identifier", "string_above_max_length", "maximum length 64"],
  ["a breakpoint before GPT-5.6", { input: [user([{ type: "input_text", text: "x", prompt_cache_breakpoint: { mode: "explicit" } }])] }, 400, "prompt_cache_breakpoint", "invalid_parameter", "not supported on this model"],
  ["a space in a tool name", named("get weather"), 400, "tools[0].name", "invalid_value", "matches the pattern '^[a-zA-Z0-9_-]+$'."],
  ["a long tool name", named("a".repeat(129)), 400, "tools[0].name", "string_above_max_length", "maximum length 128, but got a string with length 129 instead."],
  ["a tool in chat form", { tools: [{ type: "function", function: weather }] }, 400, "tools[0].name", "missing_required_parameter", "Missing"],
  ["a choice of an absent tool", { ...forcedCall, tools: [] }, 400, "tool_choice", null, "not found in 'tools'"],
  ["JSON mode unasked", { text: { format: { type: "json_object" } } }, 400, "input", null, "must contain the word 'json'"],
  ["two sources of history", { previous_response_id: "resp_1", conversation: "conv_1" }, 400, null, "mutually_exclusive_parameters", "Mutually exclusive"],
  ["an unknown response", { previous_response_id: "resp_1" }, 400, "previous_response_id", "previous_response_not_found", "Previous response with id 'resp_1' not found."],
  ["an unknown conversation", { conversation: "conv_1" }, 404, null, null, "Conversation with id 'conv_1' not found."],
  ["an unknown store", { tools: [{ type: "file_search", vector_store_ids: ["vs_1"] }] }, 404, null, null, "Vector store with id ['vs_1'] not found."],
  ["too long a context", { model: "gpt-4o", input: "word ".repeat(130_000) }, 400, "input", "context_length_exceeded", "exceeds the context window"],
])("refuses %s", async (_name, body, status, param, code, words) => {
  const { api, respond } = fakeClient();
  const refusal = { status, param, code, message: expect.stringContaining(words) };

  expect(await refusalOf(respond(body))).toEqual({ ...refusal, type: "invalid_request_error" });
  expect(api.calls).toMatchObject([{ outcome: "refused", refusal }]);
  expect(api.refusals).toMatchObject([{ ...refusal, method: "POST", injected: false }]);
});

// biome-ignore format: a table
test.each([
  ["any model name", { model: "acme/llama", temperature: 0 }],
  ["temperature with reasoning off", { model: "gpt-5.6-luna", reasoning: { effort: "none" }, temperature: 0 }],
  ["a tool name of 128 characters", named("a".repeat(128))],
  ["an open schema that is not strict", { tools: [{ type: "function", name: "any", parameters: { type: "object" } }] }],
  ["a message issued elsewhere", { input: [{ type: "message", id: "msg_1", role: "assistant", status: "completed", content: [{ type: "output_text", text: "Hi" }] }, user("hi")] }],
  ["reasoning before a call with no id", { input: [user("hi"), encrypted, call, output] }],
  ["other tools' items", { input: [{ type: "web_search_call", id: "ws_1", status: "completed", action: {} }, user("hi")] }],
  ["special tokens as text", { input: "<|endoftext|>" }],
  ["an empty message", { input: [user("")] }],
])("accepts %s", async (_name, body) => {
  expect((await fakeClient().respond(body)).status).toBe("completed");
});

test("tells the model what it cannot act on", async () => {
  const { api, respond } = fakeClient();
  const parts = [
    { type: "input_image", image_url: "data:," },
    { type: "input_text", text: "this?" },
  ];
  const input = [{ role: "developer", content: "Be brief." }, user(parts)];
  await respond({ input, tools: [{ type: "web_search" }] });

  expect(api.calls[0].prompt).toMatchObject({
    items: [{ role: "system" }, { role: "user", text: "this?" }],
    unsupported: ["an image", "web_search"],
  });
});

test("drops the oldest items when asked to truncate", async () => {
  const input = [user("word ".repeat(130_000)), user("hi")];
  const response = await fakeClient().respond({ model: "gpt-4o", input, truncation: "auto" });

  expect(response.usage.input_tokens).toBeLessThan(20);
});

test("logs the readable part of an invalid request", async () => {
  const { api, respond } = fakeClient();
  await refusalOf(respond({ ...named("a b"), instructions: "Help.", input: [user("hi"), 7] }));

  expect(api.calls[0].prompt).toMatchObject({ instructions: "Help.", items: [{ text: "hi" }] });
});

describe("strict schemas", () => {
  const field = (schema) => z.toJSONSchema(z.object({ value: schema }));
  const nested = (levels) =>
    levels ? strictObject({ next: nested(levels - 1) }) : { type: "null" };
  const names = (count) => Array.from({ length: count }, (_, index) => `n${index}`);
  const asTool = (parameters) => ({ tools: [{ type: "function", ...weather, parameters }] });
  const asOutput = (schema) => ({ text: { format: { ...weather, type: "json_schema", schema } } });

  // biome-ignore format: a table
  test.each([
    [field(z.string().optional()), "In context=(), 'required' is required to be supplied and to be an array including every key in properties. Missing 'value'."],
    [field(z.looseObject({})), "In context=('properties', 'value'), 'additionalProperties' is required to be supplied and to be false."],
    [strictObject({ tags: { type: "object", additionalProperties: { type: "string" } } }), "Extra required key 'tags' supplied."],
    [field(z.record(z.string(), z.string())), "In context=('properties', 'value'), 'propertyNames' is not permitted."],
    [field(z.array(z.url())), "In context=('properties', 'value', 'items'), 'uri' is not a valid format."],
    [field(z.any()), "In context=('properties', 'value'), schema must have a 'type' key."],
    [{ type: "array" }, `schema must be a JSON Schema of 'type: "object"', got 'type: "array"'.`],
    [{ anyOf: [] }, `got 'type: "None"'.`],
    [strictObject({ value: { $ref: "#/$defs/gone" } }), "was not found in the schema."],
    [strictObject({ value: { type: "text" } }), "'text' is not valid under any of the given schemas."],
    [strictObject({ value: "string" }), "'string' is not of type 'object', 'boolean'."],
    [nested(11), "11 levels of nesting exceeds limit of 10."],
    [field(z.enum(names(1_001))), "but received 1001."],
    [strictObject(Object.fromEntries(names(5_001).map((name) => [name, { type: "null" }]))), "5001 parameters"],
    [field(z.literal("a".repeat(120_000))), "exceeds limit of 120000."],
  ])("refuses case %#", async (schema, words) => {
    const { respond } = fakeClient();
    const [tool, format] = [await refusalOf(respond(asTool(schema))), await refusalOf(respond(asOutput(schema)))];

    expect(tool).toMatchObject({ param: "tools[0].parameters", code: "invalid_function_parameters" });
    expect(format).toMatchObject({ param: "text.format.schema", code: "invalid_json_schema" });
    expect(tool.message).toMatch(/^Invalid schema for function 'get_weather': /);
    expect(tool.message).toContain(words);
    expect(format.message).toBe(tool.message.replace("function", "response_format"));
  });

  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });

  test.each([
    field(z.string().min(1).max(500).regex(/^a/).default("a")),
    field(z.array(z.int().min(1).multipleOf(2)).max(3).nullable()),
    field(z.union([z.email(), z.uuid(), z.object({ at: z.iso.datetime() })])),
    field(tree),
    strictObject({ not: { type: "string" }, format: { type: "string" } }),
    nested(10),
  ])("accepts case %#", async (schema) => {
    expect((await fakeClient().respond(asOutput(schema))).status).toBe("completed");
  });
});
