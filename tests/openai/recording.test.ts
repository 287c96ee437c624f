import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, OpenAIProvider, Runner, tool } from "@openai/agents";
import { startFakeOpenAI } from "agents-workbook/testing";
import OpenAI, { toFile } from "openai";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { makeTempDir, removeDir } from "../support/submission.ts";
import { collect, MODEL } from "./fake-client.ts";

const KEY = "my-provider-key-0123456789";
const CUES = [
  {
    when: "Lisbon",
    turns: [{ error: 429 }, { call: "search", reasoning: "Look." }, { say: "TP456." }],
  },
  { turns: [{ say: "Hello." }] },
];

async function served(options?) {
  const api = await startFakeOpenAI(options);
  onTestFinished(() => api.close());
  return { api, client: new OpenAI({ baseURL: api.url, apiKey: KEY }) };
}

/** Records `use` against a second fake, and gives a way to replay it. */
async function recordOf(use) {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  const file = join(dir, "new folder", "run.yaml");
  const real = (await served({ cues: CUES })).api;
  const record = async (run) => {
    const { api, client } = await served();
    api.record(file, { baseUrl: real.url, apiKey: KEY });
    return run(client);
  };
  const replay = async (options?) => {
    const offline = await served();
    offline.api.replay(file, options);
    return offline;
  };
  return {
    result: await record(use),
    file,
    text: () => readFileSync(file, "utf8"),
    real,
    record,
    replay,
  };
}

const ask = (input, more?) => (client) => client.responses.create({ model: MODEL, input, ...more });

test.each([
  [true, false],
  [true, true],
  [false, false],
  [false, true],
])(
  "a run replays, and records to the same text again (Responses: %s, streamed: %s)",
  async (useResponses, stream) => {
    const search = tool({
      name: "search",
      description: "",
      parameters: z.object({}),
      execute: () => "TP456",
    });
    const agent = new Agent({ name: "Travel", instructions: "Sell flights.", tools: [search] });
    async function use(openAIClient) {
      const modelProvider = new OpenAIProvider({ openAIClient, useResponses });
      const result = await new Runner({ modelProvider, model: MODEL }).run(agent, "To Lisbon", {
        stream,
      });
      if (stream) await collect(result).then(() => result.completed);
      return [result.finalOutput, result.state.usage.totalTokens];
    }
    const { result, text, real, record, replay } = await recordOf(use);
    const { api, client } = await replay();

    expect(result[0]).toBe("TP456.");
    expect(await use(client)).toEqual(result);
    expect(real.requests.map(({ apiKey }) => apiKey)).toEqual([KEY, KEY, KEY]);
    expect(api.calls.map(({ outcome }) => outcome)).toEqual(["refused", "answered", "answered"]);
    api.assertAllUsed();
    const first = text();
    expect(first.match(/Sell flights/g)).toHaveLength(1);
    await record(use);
    expect(text()).toBe(first);
  },
);

test("a changed request shows its difference, unless that is ignored", async () => {
  const padding = "Be kind. ".repeat(50);
  const on = (day) => ask("hi", { instructions: `${padding}Today is ${day}.` });
  const { replay } = await recordOf(on("Monday"));
  const { api, client } = await replay();

  await expect(on("Friday")(client)).rejects.toThrow(
    /exchange 1 of .*run.yaml.*\n {2}- .*Monday.*\n {2}\+ .*Friday/s,
  );
  expect(api.cueErrors).toMatchObject([{ kind: "not-recorded" }]);

  const lenient = await replay({ ignore: [/\w+day/] });
  expect(() => lenient.api.assertAllUsed()).toThrow("1 exchange left");
  expect((await on("Friday")(lenient.client)).output_text).toBe("Hello.");
  await expect(on("Friday")(lenient.client)).rejects.toThrow("only 1 time");
});

test("no key is written, wherever it stood", async () => {
  const mcp = {
    type: "mcp",
    server_label: "docs",
    server_url: "https://mcp.example.com/hush-1?token=hush-2",
    authorization: "hush-3",
    headers: { "X-Key": "hush-4" },
  };
  const use = ask(`${KEY} and\nsk-proj-hush0123456789abcdef`, { tools: [mcp] });
  const { text, replay } = await recordOf(use);

  expect(text()).not.toMatch(/hush|my-provider-key|Bearer/);
  expect((await use((await replay()).client)).output_text).toBe("Hello.");
});

test("uploads, polling and a stored response replay too", async () => {
  async function use(client) {
    const store = await client.vectorStores.create({});
    const file = await toFile(Buffer.from("Bags: 23 kg"), "bags.md");
    const { status } = await client.vectorStores.files.uploadAndPoll(store.id, file);
    const { id } = await ask("hi")(client);
    return [status, (await ask("again", { previous_response_id: id })(client)).output_text];
  }
  const { replay } = await recordOf(use);

  expect(await use((await replay()).client)).toEqual(["completed", "Hello."]);
});

test("a failed run spares the old recording, and no other file is overwritten", async () => {
  const { file, text, real, record, replay } = await recordOf(ask("hi"));
  const before = text();
  real.faults.add("wrong-key");
  await expect(record(ask("hi"))).rejects.toThrow("Incorrect API key");
  expect(text()).toBe(before);

  writeFileSync(file, before.replace("output:", "outptu:"));
  await expect(replay()).rejects.toThrow(
    /run.yaml:\d+: exchanges\[0\].reply.output: expected array/,
  );
  await expect(record(ask("hi"))).rejects.toThrow("is no recording");
});
