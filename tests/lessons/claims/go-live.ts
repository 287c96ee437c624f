import { Runner, retryPolicies, run } from "@openai/agents";
import OpenAI from "openai";
import { expect } from "vitest";
import { agent, claimsOf, DONE, guardrail, thrownBy } from "../claim.ts";

const goLive = claimsOf("go-live");

async function read(stream) {
  for await (const _event of stream);
  await stream.completed;
}

goLive("The `openai` client waits ten minutes for a request", () => {
  expect(new OpenAI({ apiKey: "sk-test" }).timeout).toBe(10 * 60_000);
});

goLive("Neither applies to a run that you start yourself", async ({ cueFor }) => {
  cueFor("Classifier", { ...DONE, delayMs: 30 });
  const seen = [];
  const execute = async () => {
    seen.push((await run(agent("Classifier"), "Go")).finalOutput);
    return guardrail(true).execute();
  };
  const desk = agent("Desk", {
    inputGuardrails: [guardrail(true, { execute, runInParallel: false })],
  });
  await thrownBy(new Runner({ modelSettings: { timeoutMs: 1 } }).run(desk, "Go"));
  expect(seen).toEqual([DONE.say]);
});

goLive("only if none of its events has come yet", async ({ api, cue }) => {
  cue({ say: "One two three four.", cutAfter: 2 }, DONE);
  const retry = { maxRetries: 3, policy: retryPolicies.any(() => true) };
  const runner = new Runner({ modelSettings: { retry } });
  await thrownBy(read(await runner.run(agent("Desk"), "Go", { stream: true })));
  expect(api.calls).toHaveLength(1);
});

goLive("a run that throws still ends its spans", async ({ cue, traces }) => {
  cue({ error: 400 });
  await thrownBy(read(await run(agent("Desk"), "Go", { stream: true })));
  await expect.poll(() => traces.ofType("task")).toHaveLength(1);
  expect(traces.ofType("agent")).toHaveLength(1);
});
