import { fileSearchTool, OpenAIProvider, Runner, run, user } from "@openai/agents";
import { expect } from "vitest";
import { z } from "zod";
import { gatewayRunner } from "../../../solutions/extras/other-providers/gateway.ts";
import { agent, CALL, claimsOf, client, DONE, guardrail, thrownBy, worker } from "../claim.ts";

const providers = claimsOf("other-providers");
const modelProvider = new OpenAIProvider({ openAIClient: client, useResponses: false });
const overChat = (settings = {}) => new Runner({ modelProvider, model: "llama", ...settings });

providers(
  "A `Runner`'s provider and model reach its own runs, and those of its `asTool` agents",
  async ({ api, cueFor }) => {
    const execute = () => run(agent("Plain"), "Go").then(guardrail(false).execute);
    const inputGuardrails = [guardrail(false, { execute, runInParallel: false })];
    cueFor("Boss", { call: "ask", args: { input: "Go" } }, DONE);
    await overChat().run(
      agent("Boss", { inputGuardrails, tools: [worker().asTool({ toolName: "ask" })] }),
      "Go",
    );
    expect(
      api.calls.map(
        (call) => `${call.prompt.instructions} ${call.api} ${call.body.model === "llama"}`,
      ),
    ).toEqual(["Plain responses false", "Boss chat true", "Worker chat true", "Boss chat true"]);
  },
);

providers(
  "File search runs inside the Responses API, and over Chat Completions the SDK throws",
  async ({ api }) => {
    await thrownBy(overChat().run(agent("A", { tools: [fileSearchTool("vs_1")] }), "Go"));
    expect(api.requests).toEqual([]);
  },
);

providers("The SDK does not turn it off there", async ({ cue }) => {
  const model = "gpt-5.6-luna";
  const solution = gatewayRunner({ baseURL: "https://gateway.example.com", apiKey: "key", model });
  const { modelSettings } = solution.config;
  cue(CALL, DONE);
  expect(await thrownBy(overChat({ model }).run(worker(), "Go"))).toMatchObject({
    param: "reasoning_effort",
  });
  expect((await overChat({ model, modelSettings }).run(worker(), "Go")).finalOutput).toBe("Done.");
});

providers("With `toolNotFoundBehavior`, the model is told", async ({ cue }) => {
  cue({ call: "nothing", unchecked: true }, DONE);
  const runner = overChat({ toolNotFoundBehavior: "return_error_to_model" });
  expect((await runner.run(worker(), "Go")).finalOutput).toBe("Done.");
});

const LONG = "Be brief, and promise nothing. ".repeat(200);

claimsOf("run-control")('promptCacheBreakpoint: { mode: "explicit" }', async ({ api }) => {
  const mark = user([
    { type: "input_text", text: "Start.", promptCacheBreakpoint: { mode: "explicit" } },
  ]);
  for (const name of ["Ada", "Bo"])
    await run(agent("A", { instructions: LONG }), [mark, user(name)]);
  expect(api.calls[1].usage.cachedTokens).toBeGreaterThan(1_024);
});

const costs = claimsOf("costs");

costs("On GPT-5.6, the SDK's default", async ({ api }) => {
  await run(worker(), "Go");
  expect(api.calls[0].body.model).toMatch(/^gpt-5\.6/);
});

costs("reports reads as `cached_tokens` and writes as `cache_write_tokens`", async () => {
  const first = await run(worker(), LONG);
  const second = await run(worker(), [...first.history, user("More")]);
  const [written] = first.state.usage.inputTokensDetails;
  expect(written.cache_write_tokens).toBeGreaterThan(1_024);
  expect(second.state.usage.inputTokensDetails).toMatchObject([
    { cached_tokens: written.cache_write_tokens },
  ]);
});

costs("or look in the error's `state`", async () => {
  const execute = ({ context }) =>
    run(worker(), "Screen", { context }).then(guardrail(true).execute);
  const inputGuardrails = [guardrail(true, { execute, runInParallel: false })];
  expect((await thrownBy(run(agent("A", { inputGuardrails }), "Go"))).state.usage.requests).toBe(1);
});

const rawLoop = claimsOf("raw-loop");

rawLoop("The rule in `.refine()` is not in the JSON Schema", () => {
  expect(z.toJSONSchema(z.string().refine(Boolean))).toEqual(z.toJSONSchema(z.string()));
  expect(() => z.toJSONSchema(z.string().transform(Number))).toThrow();
});

rawLoop(
  "`response.completed` has the whole reply, though without the client's `output_text` shortcut",
  async () => {
    let last = null;
    for await (last of await client.responses.create({
      model: "gpt-4.1",
      input: "Go",
      stream: true,
    }));
    expect(last).toMatchObject({
      type: "response.completed",
      response: { output: [{ type: "message" }] },
    });
    expect(last.response.output_text).toBeUndefined();
  },
);
