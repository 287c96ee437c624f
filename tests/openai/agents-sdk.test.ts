import {
  Agent,
  fileSearchTool,
  MemorySession,
  OpenAIProvider,
  Runner,
  run,
  tool,
} from "@openai/agents";
import { setupServer } from "msw/node";
import OpenAI, { toFile } from "openai";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { AcmeApi } from "../../fixtures/acme/acme-api.ts";

const server = setupServer();
let api: AcmeApi;

beforeAll(() => {
  vi.stubEnv("OPENAI_API_KEY", "sk-test");
  vi.stubEnv("OPENAI_BASE_URL", undefined);
  // The client's upload code fetches "data:," once.
  server.listen({
    onUnhandledRequest: ({ url }, print) => url.startsWith("data:") || print.error(),
  });
});
beforeEach(() => {
  api = new AcmeApi({ seed: 1 });
  server.resetHandlers(...api.handlers());
});
afterEach(() => expect(api.crashes).toEqual([]));
afterAll(() => server.close());

const statusTool = tool({
  name: "get_service_status",
  description: "Get the current status of a service.",
  parameters: z.object({ service: z.enum(["api", "dashboard"]) }),
  execute: ({ service }) => `${service} is degraded`,
});
const QUESTION = "What is the status of the dashboard service?";

test.each([undefined, "gpt-5-mini"])("a session replays its turns on model %s", async (model) => {
  const modelSettings = model ? { reasoning: { effort: "low" as const } } : undefined;
  const agent = new Agent({ name: "Status", tools: [statusTool], model, modelSettings });
  const session = new MemorySession();
  const first = await run(agent, QUESTION, { session });
  const second = await run(agent, QUESTION, { session, stream: true });
  await second.completed;

  expect(first.finalOutput).toContain("degraded");
  expect(second.finalOutput).toContain("degraded");
  expect(api.refusals).toEqual([]);
  const logged = api.calls.slice(0, 2).map(({ usage }) => usage?.inputTokens ?? 0);
  expect(first.state.usage.inputTokens).toBe(logged[0] + logged[1]);
});

test("an uploaded file is found by hosted search, and the turn can be replayed", async () => {
  const client = new OpenAI();
  const store = await client.vectorStores.create({ name: "docs" });
  const file = await toFile(Buffer.from("Rotate an API key under Settings."), "keys.md");
  await client.vectorStores.fileBatches.uploadAndPoll(store.id, { files: [file] });
  const agent = new Agent({ name: "Researcher", tools: [fileSearchTool(store.id)] });
  const session = new MemorySession();
  await run(agent, "How do I rotate an API key?", { session });
  await run(agent, "How do I rotate an API key?", { session });

  expect(api.refusals).toEqual([]);
  expect(api.calls[0].decision?.search?.passages[0].filename).toBe("keys.md");
});

test("aborting a run that hangs is logged", async () => {
  const controller = new AbortController();
  api.faults.add("provider-hangs");
  api.beforeReply = () => void setImmediate(() => controller.abort());
  const running = run(new Agent({ name: "Any" }), "hello", { signal: controller.signal });

  await expect(running).rejects.toThrow();
  await vi.waitFor(() => expect(api.calls[0].outcome).toBe("aborted"));
});

test("an agent runs over Chat Completions at a gateway's URL", async () => {
  const baseURL = "https://gateway.example.com/openai/v1";
  server.resetHandlers(...api.handlers(baseURL));
  const modelProvider = new OpenAIProvider({ baseURL, apiKey: "gateway-key", useResponses: false });
  const agent = new Agent({ name: "Status", tools: [statusTool] });
  const result = await new Runner({ modelProvider, model: "llama-4" }).run(agent, QUESTION);
  const sent = { method: "POST", url: `${baseURL}/chat/completions`, apiKey: "gateway-key" };

  expect(result.finalOutput).toContain("degraded");
  expect(api.requests).toMatchObject([sent, sent]);
});
