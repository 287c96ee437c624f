import { join } from "node:path";
import { Agent, handoff, OpenAIProvider, Runner, run, tool } from "@openai/agents";
import { removeAllTools } from "@openai/agents-core/extensions";
import { startFakeOpenAI } from "agents-workbook/testing";
import { expect, test } from "agents-workbook/testing/vitest";
import OpenAI, { toFile } from "openai";
import { afterAll, onTestFinished } from "vitest";
import { z } from "zod";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { collect, MODEL } from "./fake-client.ts";

const dir = makeTempDir();
afterAll(() => removeDir(dir));

const parameters = z.object({ id: z.string() });
const lookUp = tool({ name: "look_up", description: "", parameters, execute: () => "Card 4111" });
const bookings = new Agent({ name: "Bookings", tools: [lookUp] });
const front = new Agent({ name: "Front", handoffs: [bookings] });
const cues = [
  { turns: [{ handoff: "Bookings" }, { call: "look_up", args: { id: "B1" } }, { say: "Found." }] },
];

async function served(options?) {
  const api = await startFakeOpenAI(options);
  onTestFinished(() => api.close());
  return { api, client: new OpenAI({ baseURL: api.url, maxRetries: 0 }) };
}

test.for(
  ["history", "previousResponseId", "conversationId", "chat"].flatMap((way) => [
    [way, false],
    [way, true],
  ]),
)("matchers agree under cues, record and replay: %s, streamed: %s", async ([way, stream]) => {
  const file = join(dir, `${way}-${stream}.yaml`);
  const [cued, recording, replaying] = [await served({ cues }), await served(), await served()];
  const real = await served({ cues });
  recording.api.record(file, { baseUrl: real.api.url, apiKey: "any" });

  for (const { api, client } of [cued, recording, replaying]) {
    if (api === replaying.api) api.replay(file);
    const options = { stream };
    if (way === "conversationId")
      options.conversationId = (await client.conversations.create({})).id;
    if (way === "previousResponseId") {
      for (const { api } of [cued, real]) api.cue({ when: "hello", turns: [{ say: "Hi." }] });
      options.previousResponseId = (
        await client.responses.create({ model: MODEL, input: "hello" })
      ).id;
    }
    const modelProvider = new OpenAIProvider({
      openAIClient: client,
      useResponses: way !== "chat",
    });
    const result = await new Runner({ modelProvider, model: MODEL }).run(front, "Find B1", options);
    if (stream) await collect(result).then(() => result.completed);

    for (const [matcher, seen, unseen] of [
      ["toHaveHandedOffTo", ["Bookings"], ["Hotels"]],
      ["toHaveCalledTool", ["look_up", { id: "B1" }], ["look_up", { id: "B2" }]],
      ["toHaveToolResult", ["look_up", "4111"], ["look_up", "5500"]],
      ["toHaveReceivedText", ["4111"], ["card 5500"]],
    ]) {
      expect(api)[matcher](...seen);
      expect(api).not[matcher](...unseen);
      expect(() => expect(api).not[matcher](...seen)).toThrow("not to have");
      expect(() => expect(api)[matcher](...unseen)).toThrow("to have");
    }
    expect(api).not.toHavePendingCall("look_up");
  }
});

const NAMED = [
  "toHaveCalledTool",
  "toHavePendingCall",
  "toHaveToolResult",
  "toHaveHandedOffTo",
  "toHaveReceivedText",
];

test.for(NAMED)("not.%s needs a whole log, and something to look for", async (matcher) => {
  const { api, client } = await served({ cues: [{ turns: [{ say: "Hi." }] }], logLimit: 1 });
  const ask = () => client.responses.create({ model: MODEL, input: "hi" });

  expect(() => expect(api).not[matcher]("zz")).toThrow("no request reached this fake");
  await ask();
  expect(api).not[matcher]("zz");
  expect(() => expect(api).not[matcher](undefined)).toThrow("needs");
  await ask();
  expect(() => expect(api).not[matcher]("zz")).toThrow("Raise logLimit");
});

test.for(NAMED)("not.%s does not pass for a run that never got going", async (matcher) => {
  const { api, client } = await served({ cues: [{ when: "hi", turns: [{ say: "Hi." }] }] });
  const ask = (body) => client.responses.create({ model: MODEL, ...body }).catch(() => {});

  await ask({ input: "hi", tools: [{ type: "function", name: "bad name" }] });
  expect(() => expect(api).not[matcher]("zz")).toThrow(/was refused.*tools\[0\].name/);
  await ask({ input: "hi" });
  expect(api).not[matcher]("zz");
  await ask({ input: "uncued" });
  expect(() => expect(api).not[matcher]("zz")).toThrow("No cue answers");
});

test("under the fixture, a wrong cue leaves the assertions to run", async ({ openai }) => {
  await run(front, "uncued").catch(() => {});
  expect(openai).not.toHaveCalledTool("look_up");
  expect(openai.cueErrors.splice(0)).toHaveLength(1);
});

test("arguments are an object or an asymmetric matcher, and nothing else", async ({ openai }) => {
  openai.cue(...cues);
  await run(front, "Find B1");

  const fitting = expect.objectContaining({ id: "B1" });
  expect(openai).toHaveCalledTool("look_up", fitting);
  expect(openai).not.toHaveCalledTool("look_up", expect.objectContaining({ id: "B2" }));
  expect(() => expect(openai).not.toHaveCalledTool("look_up", fitting)).toThrow("not to have");
  for (const args of [/B2/, "B1", ["B1"], 7, () => false]) {
    expect(() => expect(openai).toHaveCalledTool("look_up", args)).toThrow("needs an object");
    expect(() => expect(openai).not.toHavePendingCall("look_up", args)).toThrow("needs an object");
  }
});

test("a result whose call the log never saw is not taken for absent", async () => {
  const { api, client } = await served({ cues: [{ turns: [{ say: "Hi." }] }] });
  await client.responses.create({ model: MODEL, input: "hi" });
  const input = [{ type: "function_call_output", call_id: "call_1", output: "Card 4111" }];
  await client.responses
    .create({ model: MODEL, previous_response_id: "resp_old", input })
    .catch(() => {});

  expect(() => expect(api).not.toHaveToolResult("look_up", "4111")).toThrow("cannot be told");
  expect(api).not.toHaveToolResult("look_up", "5500");
});

test("text is found in an upload, an inline file and a request that went nowhere", async () => {
  const { api, client } = await served({ cues: [{ turns: [{ say: "Hi." }] }] });
  await client.files.create({
    file: await toFile(Buffer.from("secret-1"), "a.md"),
    purpose: "assistants",
  });
  const content = [{ type: "input_file", file_data: `data:text/plain;base64,${btoa("secret-2")}` }];
  await client.responses.create({ model: MODEL, input: [{ role: "user", content }] });
  await client.moderations.create({ input: "secret-3" }).catch(() => {});

  for (const number of [1, 2, 3]) expect(api).toHaveReceivedText(`secret-${number}`);
});

test("a renamed handoff that filters the history is found, or else is not denied", async ({
  openai,
}) => {
  const via = (options) =>
    new Agent({
      name: "Front",
      handoffs: [handoff(bookings, { inputFilter: removeAllTools, ...options })],
    });
  openai.cue(
    { agent: { tool: "go" }, turns: [{ handoff: "go" }] },
    { agent: { tool: "look_up" }, turns: [{ say: "Here." }] },
  );

  await run(via({ toolNameOverride: "go", toolDescriptionOverride: "Goes on." }), "hi");
  expect(() => expect(openai).not.toHaveHandedOffTo("Bookings")).toThrow("go got no result");
  await run(via({ toolNameOverride: "go" }), "hi");
  expect(openai).toHaveHandedOffTo("Bookings");
});
