import { Agent, fileSearchTool, handoff, OpenAIProvider, Runner, tool } from "@openai/agents";
import { removeAllTools } from "@openai/agents-core/extensions";
import OpenAI from "openai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { FakeOpenAI } from "../../fixtures/openai/api/fake-openai.ts";
import { hold } from "../../fixtures/openai/cues/hold.ts";
import { parseScript } from "../../fixtures/openai/cues/script.ts";
import { scriptOf } from "../../fixtures/openai/cues/script-of.ts";
import { startServer } from "../../fixtures/openai/http/server.ts";
import { collect, MODEL, user } from "./fake-client.ts";

const search = tool({
  name: "search_flights",
  description: "Finds flights.",
  parameters: z.object({ to: z.string().length(3), seats: z.number().int().nullable() }),
  execute: ({ to }) => `TP456 to ${to}`,
});
const flights = new Agent({ name: "Flight desk", instructions: "Sell flights.", tools: [search] });
const router = new Agent({ name: "Router", handoffs: [flights] });
const screen = new Agent({ name: "Screen", outputType: z.object({ safe: z.boolean() }) });
const lisbon = { call: "search_flights", args: { to: "LIS" } };
const quote = ({ results }) => ({ say: results.at(-1).output });

async function setUp(options, { useResponses = true, overHttp = false, maxRetries = 0 } = {}) {
  const api = new FakeOpenAI(Array.isArray(options) ? { cues: options } : options);
  const server = overHttp && (await startServer(api));
  onTestFinished(async () => {
    if (server) await server.close();
    expect(api.crashes).toEqual([]);
  });
  const way = server
    ? { baseURL: server.baseUrl }
    : { fetch: (url, init) => api.respond(new Request(url, init)) };
  const client = new OpenAI({ apiKey: "any", maxRetries, ...way });
  const modelProvider = new OpenAIProvider({ openAIClient: client, useResponses });
  const runner = new Runner({ modelProvider, model: MODEL, tracingDisabled: true });
  const ask = (input, more?) => client.responses.create({ model: MODEL, input, ...more });
  return { api, client, runner, ask };
}

describe.each([
  ["Responses", true, false],
  ["Responses, streamed", true, true],
  ["Chat Completions", false, false],
  ["Chat Completions, streamed", false, true],
])("%s", (_name, useResponses, stream) => {
  async function outputOf(runner, agent, input) {
    const result = await runner.run(agent, input, { stream });
    if (stream) await collect(result).then(() => result.completed);
    return result;
  }

  test("one cue follows a handoff, parallel calls and an answer, in overlapping runs and later turns", async () => {
    const porto = { call: "search_flights", args: { to: "OPO", seats: 2 } };
    const turns = [
      { handoff: "Flight desk", reasoning: "About flights." },
      { say: "Let me look.", calls: [lisbon, porto] },
      ({ results }) => ({
        say: results
          .slice(1)
          .map(({ output }) => output)
          .join(" or "),
      }),
    ];
    const { api, runner } = await setUp([{ when: "Portugal", turns }], { useResponses });
    const runs = await Promise.all([1, 2, 3].map(() => outputOf(runner, router, "To Portugal")));
    runs.push(await outputOf(runner, router, [...runs[0].history, user("Portugal again")]));

    for (const run of runs) expect(run.finalOutput).toBe("TP456 to LIS or TP456 to OPO");
    expect(JSON.stringify(runs[0].history)).toContain("Let me look.");
    expect(api.calls).toHaveLength(12);
    expect(api.cues.unused()).toEqual([]);
  });

  test("structured output", async () => {
    const { runner } = await setUp([{ turns: [{ output: { safe: true } }] }], { useResponses });

    expect((await outputOf(runner, screen, "hi")).finalOutput).toEqual({ safe: true });
  });

  test.each([false, true])("a cut reply fails (over HTTP: %s)", async (overHttp) => {
    const turns = [{ say: "one two three", cutAfter: 2 }];
    const { api, runner } = await setUp([{ turns }], { useResponses, overHttp });

    await expect(outputOf(runner, flights, "hi")).rejects.toThrow(/terminated/);
    expect(api.calls[0].delivery).toBe("cut");
  });
});

const filtered = new Agent({
  name: "Router",
  handoffs: [handoff(flights, { inputFilter: removeAllTools })],
});
const renamed = new Agent({
  name: "Router",
  handoffs: [handoff(flights, { toolNameOverride: "pass_on" })],
});

test.each([
  ["plain", router, "Flight desk"],
  ["filtered", filtered, "Flight desk"],
  ["renamed", renamed, "pass_on"],
])(
  "a classifier, a router and a specialist each have their own place: a %s handoff",
  async (_name, first, to) => {
    const { api, runner } = await setUp([
      { when: "Lisbon", turns: [{ handoff: to }] },
      { when: "Lisbon", agent: { tool: "search_flights" }, turns: [lisbon, quote] },
      { agent: { output: "safe" }, turns: [{ output: { safe: true } }] },
    ]);
    const play = async (on) => [
      (await on.run(screen, "To Lisbon")).finalOutput,
      (await on.run(first, "To Lisbon")).finalOutput,
    ];
    const expected = [{ safe: true }, "TP456 to LIS"];
    expect(await play(runner)).toEqual(expected);

    const saved = await setUp(parseScript(scriptOf(api.calls)));
    expect(await play(saved.runner)).toEqual(expected);
    expect(saved.api.cues.unused()).toEqual([]);
  },
);

test("a saved script answers two messages of the same text, each as it was answered", async () => {
  const replies = ["first", "second"];
  const { api, ask } = await setUp([{ turns: () => ({ say: replies.shift() }) }]);
  await ask("again");
  await ask("again");

  const saved = await setUp(parseScript(scriptOf(api.calls)));
  const texts = [await saved.ask("again"), await saved.ask("again"), await saved.ask("again")];
  expect(texts.map(({ output_text }) => output_text)).toEqual(["first", "second", "second"]);
});

test("an unchecked script still plays when the tool has lost the parameter", async () => {
  const { api, runner } = await setUp([{ turns: [lisbon, { say: "Done." }] }]);
  await runner.run(new Agent({ name: "Weak", tools: [search] }), "hi");

  const parameters = z.object({});
  const fixed = tool({ name: search.name, description: "", parameters, execute: () => "none" });
  const saved = await setUp(parseScript(scriptOf(api.calls, { unchecked: true })));
  const result = await saved.runner.run(new Agent({ name: "Fixed", tools: [fixed] }), "hi");
  expect(result.finalOutput).toBe("Done.");
});

test("a router that is handed the run back goes on from its own place", async () => {
  const front = new Agent({ name: "Front" });
  front.handoffs = [new Agent({ name: "Back", tools: [search], handoffs: [front] })];
  const { runner } = await setUp([
    { agent: { handoff: "Back" }, turns: [{ handoff: "Back" }, { say: "Anything else?" }] },
    { agent: { handoff: "Front" }, turns: [lisbon, { handoff: "Front" }] },
  ]);

  expect((await runner.run(front, "hi")).finalOutput).toBe("Anything else?");
});

test("results that are each put straight after their call still count as one turn", async () => {
  const { ask } = await setUp([{ turns: [{ calls: [lisbon, lisbon] }, { say: "Both." }] }]);
  const pair = (call_id) => [
    { type: "function_call", call_id, name: "search_flights", arguments: "{}" },
    { type: "function_call_output", call_id, output: "none" },
  ];

  expect((await ask([user("hi"), ...pair("a"), ...pair("b")])).output_text).toBe("Both.");
});

test("later cues go first, a function may pass, and the fallback has the rest", async () => {
  const fallback = async ({ message }) => ({ say: `fallback: ${message}` });
  const { api, ask } = await setUp({ cues: [{ when: /^a/g, turns: [{ say: "old" }] }], fallback });
  const remove = api.cue({
    turns: ({ message }) => (message === "a" ? { say: "new" } : undefined),
  });
  const texts = async (...all) =>
    (await Promise.all(all.map((one) => ask(one)))).map((r) => r.output_text);

  expect(await texts("a", "ab", "ab", "b")).toEqual(["new", "old", "old", "fallback: b"]);
  remove();
  expect(await texts("a")).toEqual(["old"]);
});

test("errors come first on every run, and a retry gets the next turn", async () => {
  const turns = [{ error: 429 }, { error: { status: 503, message: "Busy" } }, { say: "At last." }];
  const { api, ask } = await setUp([{ turns }], { maxRetries: 2 });
  for (const _ of [1, 2]) expect((await ask("hi")).output_text).toBe("At last.");
  expect(api.refusals.map(({ status }) => status)).toEqual([429, 503, 429, 503]);

  const byHand = await setUp([{ turns }]);
  await expect(byHand.ask("hi")).rejects.toMatchObject({ code: "rate_limit_exceeded" });
  await expect(byHand.ask("hi")).rejects.toThrow("503 Busy");
  expect((await byHand.ask("hi")).output_text).toBe("At last.");
});

test("a refusal, reasoning, usage and a cited file search", async () => {
  const { api, ask, runner } = await setUp([
    { when: "bomb", turns: [{ refuse: "No.", reasoning: "Unsafe.", usage: { inputTokens: 7 } }] },
    {
      agent: { fileSearch: true },
      turns: [{ search: "luggage", say: "23 kg.", cite: ["bags.md"] }],
    },
  ]);
  expect(await ask("bomb")).toMatchObject({
    output: [{ summary: [{ text: "Unsafe." }] }, { content: [{ refusal: "No." }] }],
    usage: { input_tokens: 7 },
  });

  const store = api.addVectorStore([{ filename: "bags.md", text: "Luggage may weigh 23 kg." }]);
  const reader = new Agent({ name: "Reader", tools: [fileSearchTool(store)] });
  const { rawResponses } = await runner.run(reader, "How heavy?");
  expect(rawResponses[0].providerData.output).toMatchObject([
    { type: "file_search_call", queries: ["luggage"] },
    { content: [{ annotations: [{ filename: "bags.md" }] }] },
  ]);
});

test("a held reply waits for its release, while others are answered", async () => {
  const gate = hold();
  const { api, ask } = await setUp([
    { when: "slow", turns: [{ say: "Late.", hold: gate }] },
    { turns: [{ say: "Now." }] },
  ]);
  const slow = ask("slow");
  expect((await gate.reached).message).toBe("slow");
  await ask("quick");
  expect(api.calls[0].outcome).toBe("pending");
  gate.release();
  expect((await slow).output_text).toBe("Late.");
});

test.each([false, true])(
  "a paced stream stops midway, and shows a hang-up (over HTTP: %s)",
  async (overHttp) => {
    const turns = [{ say: "one two three", paceMs: 1, hold: hold(), holdAfter: 2 }];
    const { api, ask } = await setUp([{ turns }], { overHttp });
    let text = "";
    for await (const { delta = "" } of await ask("hi", { stream: true })) {
      text += delta;
      if (text === "one two") break;
    }

    await vi.waitFor(() => expect(api.calls[0].delivery).toBe("abandoned"), { timeout: 10_000 });
  },
);

// biome-ignore format: a table
test.each([
  ["no-cue", flights, [{ when: "hotels", turns: [lisbon] }, { when: "to Lisboa", turns: [lisbon] }], "Nearest cue: { when: 'to Lisboa' }, but its when does not fit."],
  ["no-cue", flights, [{ agent: { tool: "book" }, turns: [lisbon] }], "but its agent.tool does not fit"],
  ["no-turn", flights, [{ name: "short", turns: [lisbon] }], 'The cue "short" has only 1 turn'],
  ["not-offered", flights, [{ turns: [{ call: "book" }] }], "calls book, which is not offered"],
  ["not-offered", router, [{ turns: [{ handoff: "Hotels" }] }], "Tools offered: transfer_to_Flight_desk"],
  ["not-offered", flights, [{ turns: [{ search: "x", say: "" }] }], "no file search is offered"],
  ["bad-arguments", flights, [{ turns: [{ ...lisbon, args: { to: "Lisbon" } }] }], "to: String is too long"],
  ["bad-arguments", flights, [{ turns: [{ ...lisbon, args: {} }] }], 'required property "to"'],
  ["bad-arguments", flights, [{ turns: [{ ...lisbon, args: { to: "LIS", seats: "2" } }] }], 'seats: Type "string" is invalid'],
  ["bad-arguments", flights, [{ turns: [{ ...lisbon, args: { to: "LIS", sets: 2 } }] }], 'Property "sets"'],
  ["bad-output", screen, [{ turns: [{ say: "Fine." }] }], "It is not JSON."],
  ["bad-output", flights, [{ turns: [{ output: {} }] }], "asks for none"],
  ["bad-turn", flights, [{ turns: () => ({ text: "Hi" }) }], "text: unknown field"],
  ["threw", flights, [{ turns: [quote] }], "threw TypeError"],
])("a wrong cue is a clear error: %s, %#", async (kind, agent, cues, words) => {
  const { api, runner } = await setUp(cues, { maxRetries: 2 });

  await expect(runner.run(agent, "Fly me to Lisbon")).rejects.toThrow(words);
  expect(api.cueErrors).toMatchObject([
    { kind, message: expect.stringContaining('Message: "Fly me to Lisbon"') },
  ]);
});

test("an unchecked turn may do what a good model would not", async () => {
  const { ask } = await setUp([{ turns: [{ call: "book", args: "{oops", unchecked: true }] }]);

  expect((await ask("hi")).output).toMatchObject([{ name: "book", arguments: "{oops" }]);
});

test("cues and turns that nothing reached are listed", async () => {
  const { api, ask } = await setUp([
    { when: "hi", turns: [{ say: "Hello." }, { say: "Again." }] },
    { when: "bye", turns: [{ say: "Bye." }] },
  ]);
  await ask("hi");

  expect(api.cues.unused()).toEqual([
    "The cue { when: 'hi' } never reached turn 2: { say: 'Again.' }",
    "The cue { when: 'bye' } was never used.",
  ]);
});

test("text that looks the same as the message fits it", async () => {
  const { ask } = await setUp([{ when: "le\u00a0cafe\u0301", turns: [{ say: "Oui." }] }]);

  expect((await ask("Où est le café ?")).output_text).toBe("Oui.");
});
