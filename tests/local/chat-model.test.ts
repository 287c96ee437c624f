import { once } from "node:events";
import { OpenAI } from "openai";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { realModel } from "../../grader/services/live/real-model.ts";
import { call, delta, event, json, mockServer, openStream, says } from "./mock-server.ts";

const object = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const parameters = object({ id: { type: "string" } });
const tools = ["find", "refund"].map((name) => ({
  type: "function",
  name,
  parameters,
  strict: true,
}));
const schema = object({
  verdict: { type: "string", enum: ["ok"] },
  why: { type: ["string", "null"] },
});
const format = { format: { type: "json_schema", name: "verdict", schema, strict: true } };

beforeEach(() => {
  vi.stubEnv("OPENAI_MODEL", "");
  return () => vi.unstubAllEnvs();
});

async function setUp(replies, flags = {}) {
  const server = await mockServer(replies);
  const model = await realModel({ local: server.url, ...flags }, 1);
  const client = new OpenAI({
    apiKey: "dummy",
    maxRetries: 0,
    fetch: (url, { method, headers, body, signal }) => {
      const path = String(url).split("/v1/")[1];
      const bytes = new TextEncoder().encode(body).buffer;
      return model.send({ method, path, headers: [...headers], body: bytes }, signal);
    },
    baseURL: "http://127.0.0.1/v1",
  });
  const ask = (body = {}) => client.responses.create({ model: "small", input: "Hi", ...body });
  return { ...server, model, client, ask };
}

const notesOf = ({ model_notes = [] }) => model_notes.map(({ text }) => text).join("\n");
const callsOf = ({ output }) =>
  output.flatMap((item) => (item.type === "function_call" ? `${item.name} ${item.arguments}` : []));

describe("the request", () => {
  test("has one system message, calls beside their text, and no bad JSON", async () => {
    const { ask, asked } = await setUp([says("Done.")]);
    const response = await ask({
      ...{ instructions: "Help.", tools, temperature: 0, max_output_tokens: 50 },
      input: [
        { role: "user", content: "Hi" },
        { role: "assistant", content: "Looking." },
        { type: "function_call", call_id: "c1", name: "find", arguments: "{oops" },
        { type: "function_call_output", call_id: "c1", output: "Invalid JSON" },
        { role: "developer", content: "Be brief." },
      ],
    });
    expect(asked).toMatchObject([{ model: "small", temperature: 0, max_tokens: 50 }]);
    expect(asked[0].messages).toMatchObject([
      { role: "system", content: "Help.\n\nBe brief." },
      { role: "user", content: "Hi" },
      { content: "Looking.", tool_calls: [{ id: "call00001", function: { arguments: "{}" } }] },
      { role: "tool", tool_call_id: "call00001" },
    ]);
    expect(response).toMatchObject({ output_text: "Done.", usage: { input_tokens: 900 } });
    expect(notesOf(response)).toBe("");
  });

  test("names a model that the server has", async () => {
    const { ask, asked } = await setUp([says("Hi.")]);
    const response = await ask({ model: "gpt-5.6-luna", reasoning: { effort: "none" } });
    expect(asked[0].model).toBe("small");
    expect(asked[0]).not.toHaveProperty("reasoning_effort");
    expect(notesOf(response)).toContain("no model gpt-5.6-luna");
  });

  test("is refused if OpenAI would refuse it, or if it cannot be carried", async () => {
    const { ask, asked } = await setUp([says("Hi.")]);
    const input = [{ type: "function_call_output", call_id: "c1", output: "" }];
    await expect(ask({ input })).rejects.toThrow("No tool call found");
    await expect(ask({ tools: [{ type: "web_search" }] })).rejects.toThrow(
      "cannot carry: web_search",
    );
    expect(asked).toEqual([]);
  });

  test("carries the schema, and a fenced answer is repaired", async () => {
    const { ask, asked } = await setUp([says('```json\n{"verdict": "ok"}\n```')]);
    expect((await ask({ text: format })).output_text).toBe('{"verdict":"ok","why":null}');
    expect(asked[0].response_format.json_schema).toEqual({ name: "verdict", schema, strict: true });
  });

  test("has the format enforced only once the model wants no tool", async () => {
    const { ask, asked } = await setUp([says("It is fine."), says('{"verdict":"ok","why":null}')]);
    const response = await ask({ text: format, tools });
    expect(asked.map((one) => ["tools" in one, "response_format" in one])).toEqual([
      [true, false],
      [false, true],
    ]);
    expect(response).toMatchObject({
      output_text: expect.stringContaining("ok"),
      usage: { input_tokens: 1_800 },
    });
  });

  test("forces a tool on a server that ignores tool_choice", async () => {
    const { ask, asked } = await setUp([
      says("No."),
      says('{"name":"refund","arguments":{"id":"1"}}'),
    ]);
    const response = await ask({ tools, tool_choice: { type: "function", name: "refund" } });
    expect(asked[0]).toMatchObject({
      tool_choice: "required",
      tools: [{ function: { name: "refund" } }],
    });
    expect(callsOf(response)).toEqual(['refund {"id":"1"}']);
    await ask({ tools, tool_choice: "none" });
    expect(asked[2]).not.toHaveProperty("tools");
  });
});

describe("file search", () => {
  const search = { tools: [{ type: "file_search", vector_store_ids: ["vs_acme_docs"] }] };
  const searches = says(call("file_search", '{"query":"rotate an API key"}'));

  test.for([false, true])("is a function to the model (streamed: %s)", async (isStreamed) => {
    const { client, ask, asked } = await setUp([searches, says("See ", "api-keys.md.")]);
    const { output } = await (isStreamed
      ? client.responses.stream({ model: "small", input: "Hi", ...search }).finalResponse()
      : ask(search));
    expect(asked[1].messages.at(-1).content).toContain("From api-keys.md");
    expect(output).toMatchObject([
      { type: "file_search_call", queries: ["rotate an API key"] },
      { content: [{ text: "See api-keys.md.", annotations: [{ filename: "api-keys.md" }] }] },
    ]);
  });

  test("ends although the model never stops searching, and each request counts", async () => {
    const { ask, asked, model } = await setUp([searches], { maxRequests: 5 });
    expect(notesOf(await ask(search))).toContain("invented a tool");
    expect(asked).toHaveLength(4);
    await expect(ask(search)).rejects.toThrow("cap of 5");
    expect([asked.length, model.isSpent]).toEqual([5, true]);
  });
});

const [A, B] = ['{"id":"a"}', '{"id":"b"}'];
const whole = (message) => json({ choices: [{ message }] });
const bare = (args) => ({ function: { name: "find", arguments: args } });

test.for([
  ["split, with no id", says(call("fi", ""), call("nd", '{"id"'), call(undefined, ':"a"}')), [A]],
  ["the name in each piece", says(call("find", '{"id"'), call("find", ':"a"}')), [A]],
  [
    "a new id in each piece",
    says(call("find", '{"id"', { id: "1" }), call("", ':"a"}', { id: "2" })),
    [A],
  ],
  ["the name again at the end", says(call("find", A), call("find", "")), [A]],
  [
    "one index for two, in pieces",
    says(...[A, B].flatMap((args) => [call("find", ""), ...[...args].map((bit) => call("", bit))])),
    [A, B],
  ],
  ["one index for two", says(call("find", A), call("find", B)), [A, B]],
  [
    "one id for two",
    says(call("find", A, { id: "x" }), call("find", B, { id: "x", index: 1 })),
    [A, B],
  ],
  ["no index", says(delta({ tool_calls: [bare(A), bare(B)] })), [A, B]],
  [
    "interleaved",
    says(call("find", "{"), call("find", B, { index: 1 }), call(null, '"id":"a"}')),
    [A, B],
  ],
  [
    "not streamed, with objects",
    whole({ content: null, tool_calls: [bare({ id: "a" }), bare(B)] }),
    [A, B],
  ],
])("tool calls: %s", async ([, reply, expected]) => {
  const response = await (await setUp([reply])).ask({ tools });
  expect(callsOf(response)).toEqual(expected.map((args) => `find ${args}`));
  expect(new Set(response.output.map(({ call_id }) => call_id)).size).toBe(expected.length);
});

test("two tools with no arguments and no ids are two calls", async () => {
  const { ask } = await setUp([says(call("find", ""), call("refund", ""))]);
  expect(callsOf(await ask({ tools }))).toEqual(["find {}", "refund {}"]);
});

test.for([
  ["in tags", says("<think>Hmm.</think>\n\nHello <b>.")],
  ["split anywhere", says(..." <thinking>Hmm.</thinking> Hello <b>.")],
  ["with only a closing tag", says("Hmm.\n</think>\n\nHello <b>.")],
  ["in reasoning_content", says(delta({ reasoning_content: "Hmm." }), "Hello <b>.")],
  ["in reasoning", whole({ reasoning: "Hmm.", content: "Hello <b>." })],
])("thinking %s is left out", async ([, reply]) => {
  const response = await (await setUp([reply])).ask();
  expect(response.output_text).toBe("Hello <b>.");
  expect(notesOf(response)).toContain("its thinking");
});

test.for([
  [/not valid JSON.*model's doing/, says("Sure!"), { text: format }],
  [/does not fit.*model's doing/, says('{"verdict":"fine"}'), { text: format }],
  [/arguments that are not valid JSON/, says(call("find", '{"id":')), { tools }],
  [/do not fit its parameters/, says(call("find", '{"id":1}')), { tools }],
  [/invented a tool.*"delete_all".*find, refund/, says(call("delete_all", "")), { tools }],
  [/tool call as text/, says('{"name": "find", "arguments": {}}'), { tools }],
  [/called no tool/, says("No."), { tools, tool_choice: "required" }],
  [/empty reply/, says(), {}],
  [/only thought/, says("<think>Hmm"), {}],
  [/server's limit on tokens/, says("And so", delta({}, "length")), {}],
  [/no usage.*server's doing/, whole({ content: "Hi." }), {}],
  [
    /cut the prompt.* 900 of about 7,00\d .*server's doing/,
    says("Hi."),
    { input: "word ".repeat(7_000) },
  ],
])("a note says %s", async ([note, reply, body]) => {
  const response = await (await setUp([reply])).ask(body);
  expect(notesOf(response)).toMatch(note);
  expect(response.usage.input_tokens).toBeGreaterThan(0);
});

const half = event(delta({ content: "Half" }));
const failsWith = (lines) => (response) =>
  openStream(response).end(`${half}${lines}\n\n${event("[DONE]")}`);

test.for([
  [
    /HTTP 400: x does not support tools.*Choose a model/,
    json({ error: "x does not support tools" }, 400),
  ],
  [/HTTP 400.*longer context/, json({ error: { message: "exceeds the context size" } }, 400)],
  [/not JSON: <html>/, (response) => response.end("<html>")],
  [/no chat completion/, json({ choices: [] })],
  [/not JSON/, (response) => openStream(response).end(half + event('{"choi'))],
  [/failed: out of memory/, says("Half", { error: { message: "out of memory" } })],
  [/failed: out of memory/, says("Half", { object: "error", message: "out of memory" })],
  [/failed: out of memory/, failsWith('event: error\ndata: {"message":"out of memory"}')],
  [
    /failed: over the context size.*longer context/,
    failsWith('error: {"message":"over the context size"}'),
  ],
  [/failed: no credit/, says("Half", { choices: [{ error: { message: "no credit" } }] })],
  [/broke off/, says("Half", delta({}, "error"))],
  [/broke off/, says("Half", delta({}, "abort"))],
  [/broke off/, (response) => openStream(response).end(half)],
  [/broke off/, (response) => openStream(response).write(half, () => response.destroy())],
])("a server's failure says %s, streamed or not", async ([message, reply]) => {
  const { ask, client } = await setUp([reply]);
  const body = { model: "small", input: "Hi" };
  const messages = [{ role: "user", content: "Hi" }];
  for (const send of [
    ask,
    () => client.responses.stream(body).finalResponse(),
    () => client.chat.completions.stream({ model: "small", messages }).finalContent(),
  ]) {
    await expect(send()).rejects.toThrow(message);
    await expect(send()).rejects.toThrow("server's doing");
  }
});

describe("a stream", () => {
  /** The server writes its second piece only once the client has had the first. */
  async function slowly() {
    let open = null;
    const context = await setUp([
      (response) => {
        open = openStream(response);
        open.write(event(delta({ content: "<think>Hmm</think>One" })));
      },
    ]);
    const rest = [delta({ content: " two" }), call("find", A), delta({}, "tool_calls")];
    return {
      ...context,
      finish: () => open.end(rest.map(event).join("")),
      closed: () => once(open, "close"),
    };
  }

  test("arrives as it is written, over Responses", async () => {
    const { client, finish } = await slowly();
    const stream = client.responses.stream({ model: "small", input: "Hi", tools });
    const deltas = [];
    stream.on("response.output_text.delta", ({ delta }) => deltas.push(delta) === 1 && finish());
    const { output } = await stream.finalResponse();
    expect(deltas).toEqual(["One", " two"]);
    expect(output).toMatchObject([{ content: [{ text: "One two" }] }, { name: "find" }]);
  });

  test("arrives as it is written, over Chat Completions", async () => {
    const { client, finish } = await slowly();
    const messages = [{ role: "user", content: "Hi" }];
    const stream = client.chat.completions
      .stream({ model: "small", messages })
      .once("content", finish);
    expect(await stream.finalMessage()).toMatchObject({
      content: "One two",
      tool_calls: [{ id: expect.stringMatching(/^call_/) }],
    });
  });

  test("that is left stops the server", async () => {
    const { ask, closed } = await slowly();
    let closing = null;
    for await (const { type } of await ask({ stream: true })) {
      if (type !== "response.output_text.delta") continue;
      closing = closed();
      break;
    }
    await expect(closing).resolves.toEqual([]);
  });
});
