import { Agent, run, tool } from "@openai/agents";
import { createFakeOpenAI, hold, startFakeOpenAI } from "agents-workbook/testing";
import { expect, test } from "agents-workbook/testing/vitest";
import { setupServer } from "msw/node";
import OpenAI from "openai";
import { z } from "zod";
import { MODEL } from "./fake-client.ts";

const lookUp = tool({
  name: "look_up",
  description: "Finds a booking.",
  parameters: z.object({ id: z.string(), full: z.boolean() }),
  execute: () => ({ note: 'Says "vegan"\nCard 4111' }),
});
const bookings = new Agent({ name: "Bookings", tools: [lookUp] });
const front = new Agent({ name: "Front", handoffs: [bookings] });

test.for(["one", "two"])(
  "each test has its own fake behind the SDK's one client: %s",
  async (word, { openai }) => {
    openai.cue({ turns: [{ say: word }] });

    expect((await run(front, "hi")).finalOutput).toBe(word);
    expect(openai.requests).toMatchObject([{ body: { input: [{ content: "hi" }] } }]);
  },
);

test("each matcher passes, and fails with what happened", async ({ openai }) => {
  const call = { call: "look_up", args: { id: "B1", full: true } };
  openai.cue({ turns: [{ handoff: "Bookings" }, call, { say: "Found." }] });
  await run(front, "Find B1");

  expect(openai).toHaveHandedOffTo("Bookings");
  expect(openai).toHaveCalledTool("look_up", { id: expect.stringMatching(/^B/) });
  expect(openai).toHaveToolResult("look_up", '"vegan"');
  expect(openai).not.toHaveReceivedText("5500");
  expect(openai).toHaveUsedAllCues();
  openai.cue({ when: "bye", turns: [{ say: "Bye." }] });
  for (const [assertion, words] of [
    [() => expect(openai).toHaveHandedOffTo("Hotels"), "transfer_to_Bookings"],
    [
      () => expect(openai).toHaveCalledTool("look_up", { id: "B2" }),
      "look_up { id: 'B1', full: true }",
    ],
    [() => expect(openai).toHaveToolResult("look_up", "kosher"), "vegan"],
    [() => expect(openai).not.toHaveReceivedText(/^Card \d+/m), "request 3: Says"],
    [() => expect(openai).not.toHaveReceivedText(undefined), "needs text or a pattern"],
    [() => expect({}).not.toHaveReceivedText("4111"), "needs the fake API"],
    [() => expect(openai).toHaveUsedAllCues(), "{ when: 'bye' } was never used"],
  ]) {
    expect(assertion).toThrow(words);
  }
});

test.fails("a wrong cue fails the test, though the code has caught the error", async () => {
  await run(front, "hi").catch(() => "Sorry.");
});

test("MSW's handlers answer at OpenAI's own address, through a retry and a hang-up", async ({
  onTestFinished,
}) => {
  const api = createFakeOpenAI({ cues: [{ turns: [{ error: 500 }, { say: "Hi." }] }] });
  const server = setupServer(...api.handlers());
  server.listen({ onUnhandledRequest: "error" });
  onTestFinished(() => server.close());
  const client = new OpenAI({ baseURL: "https://api.openai.com/v1" });

  expect((await client.responses.create({ model: MODEL, input: "hi" })).output_text).toBe("Hi.");

  api.cue({ turns: [{ say: "one two", hold: hold(), holdAfter: 1 }] });
  for await (const event of await client.responses.create({
    model: MODEL,
    input: "hi",
    stream: true,
  })) {
    if (event.delta) break;
  }
  await expect.poll(() => api.calls.at(-1).delivery, { timeout: 10_000 }).toBe("abandoned");
});

test("a server's logs keep only their newest entries", async () => {
  const api = await startFakeOpenAI({ logLimit: 2 });
  const client = new OpenAI({ baseURL: api.url });
  for (const input of "abc") await client.responses.create({ model: MODEL, input }).catch(() => {});
  await api.close();

  expect(api.requests.map(({ body }) => body.input)).toEqual(["b", "c"]);
  expect([api.calls, api.refusals, api.cueErrors].map(({ length }) => length)).toEqual([2, 2, 2]);
});
