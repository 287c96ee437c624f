import { handoff, InputGuardrailTripwireTriggered, RunContext, run, user } from "@openai/agents";
import { RECOMMENDED_PROMPT_PREFIX, removeAllTools } from "@openai/agents-core/extensions";
import { expect, vi } from "vitest";
import { z } from "zod";
import {
  agent,
  CALL,
  claimsOf,
  DONE,
  ENDLESS,
  fails,
  guardrail,
  session,
  thrownBy,
  work,
  worker,
} from "../claim.ts";

const TO_WORKER = { handoff: "Worker" };
const WITH_REASON = { handoff: "Worker", args: { reason: "why" } };
const inputType = z.object({ reason: z.string() });
const ASK = { call: "ask", args: { input: "One subject" } };
const triageTo = (route) => agent("Triage", { handoffs: [route] });
const bossOf = (nested, options = {}) =>
  agent("Boss", { tools: [nested.asTool({ toolName: "ask", ...options })] });

const three = claimsOf("3");

three("The SDK writes the first sentence, and yours follows it", async ({ api, sent }) => {
  const billing = agent("Billing", {
    instructions: "Secret rules",
    handoffDescription: "Money.",
  });
  await run(triageTo(billing), "Go");
  expect(api.calls[0].prompt.tools).toMatchObject([
    {
      name: "transfer_to_Billing",
      description: "Handoff to the Billing agent to handle the request. Money.",
    },
  ]);
  expect(sent()).not.toContain("Secret rules");
});

three("Arguments that fail a handoff's schema end the run", async ({ api, cue }) => {
  cue({ call: "transfer_to_Worker", args: {}, unchecked: true }, DONE);
  await thrownBy(run(triageTo(handoff(worker(), { inputType, onHandoff() {} })), "Go"));
  expect(api.calls).toHaveLength(1);
});

claimsOf("7")("The inner agent sees only the text that it is passed", async ({ api, cueFor }) => {
  cueFor("Boss", ASK, DONE);
  expect((await run(bossOf(worker()), "Go")).lastAgent.name).toBe("Boss");
  expect(api.calls[1].prompt.items).toMatchObject([{ text: "One subject" }]);
});

three("`RECOMMENDED_PROMPT_PREFIX` in `@openai/agents-core/extensions`", () => {
  expect(RECOMMENDED_PROMPT_PREFIX).toContain("transfer_to_");
});

const seven = claimsOf("7");

seven("A handoff holds the agent that it was made with", async ({ cue }) => {
  const original = worker();
  const triage = triageTo(handoff(original));
  original.clone({ instructions: "Changed" });
  cue(TO_WORKER, DONE);
  expect((await run(triage, "Go")).lastAgent).toBe(original);
});

seven("A handoff's clone keeps its `inputType` and its `onHandoff`", async ({ cue }) => {
  const [onHandoff, copy] = [vi.fn(), worker()];
  const route = handoff(worker(), { inputType, onHandoff }).clone({ agent: copy });
  cue(WITH_REASON, DONE);
  expect((await run(triageTo(route), "Go")).lastAgent).toBe(copy);
  expect(onHandoff.mock.calls[0][1]).toEqual({ reason: "why" });
});

seven("The researcher's run has ten turns of its own", async ({ api, cueFor }) => {
  cueFor("Boss", ASK, DONE);
  cueFor("Worker", ...ENDLESS);
  await run(bossOf(worker()), "Go", { maxTurns: 2 });
  expect(api.calls).toHaveLength(12);
});

const fanOut = claimsOf("fan-out");

fanOut("the SDK runs them at the same time", async ({ cue }) => {
  let release = null;
  // The first call ends only when the second has begun.
  const execute = () =>
    release ? release("first") : new Promise((resolve) => (release = resolve));
  cue({ calls: [CALL, CALL] }, DONE);
  expect((await run(worker({ execute }), "Go")).finalOutput).toBe("Done.");
});

fanOut("`asTool` shares it", async ({ cueFor }) => {
  cueFor("Boss", ASK, DONE);
  expect((await run(bossOf(worker()), "Go")).state.usage.requests).toBe(3);
});

fanOut("pass the `RunContext` itself as `context`, and not the object inside it", async () => {
  const shared = new RunContext({});
  await run(worker(), "Go", { context: shared });
  await run(worker(), "Go", { context: shared.context });
  expect(shared.usage.requests).toBe(1);
});

fanOut("the model hears only that an error occurred", async ({ api, cueFor }) => {
  cueFor("Boss", ASK, DONE);
  cueFor("Worker", { error: { status: 400, message: "ledger" } });
  await run(bossOf(worker()), "Go");
  expect(api.calls.at(-1).prompt.items.at(-1).output).toMatch(/^An error occurred(?!.*ledger)/s);
});

const handBack = claimsOf("hand-back");

handBack("Only the input guardrails of the agent that starts a run are used", async ({ cue }) => {
  const guarded = agent("Worker", { inputGuardrails: [guardrail(true)] });
  cue(TO_WORKER, DONE);
  expect((await run(triageTo(guarded), "Go")).finalOutput).toBe("Done.");
  expect(await thrownBy(run(guarded, "Go"))).toBeInstanceOf(InputGuardrailTripwireTriggered);
});

handBack("A handoff passes on everything", async ({ cue, sent }) => {
  cue(CALL, TO_WORKER, DONE);
  await run(agent("Billing", { tools: [work()], handoffs: [agent("Worker")] }), "Go");
  expect(sent()).toContain("worked");
});

handBack("`removeAllTools` drops reasoning items and keeps the messages' ids", async ({ api }) => {
  const [model, store] = ["gpt-5", session()];
  const route = handoff(agent("Worker", { model }), { inputFilter: removeAllTools });
  const triage = agent("Triage", { model, handoffs: [route] });
  api.cue({ when: "Second", turns: [TO_WORKER, DONE] });
  await run(triage, [user("First")], { session: store });
  const error = await thrownBy(run(triage, "Second", { session: store }));
  expect(error.message).toContain("without its required 'reasoning' item");
});

handBack("an error that it throws comes out of `run()` as it is", async ({ cue }) => {
  cue(TO_WORKER, DONE);
  const error = await thrownBy(run(triageTo(handoff(worker(), { onHandoff: fails })), "Go"));
  expect([error.constructor, error.message]).toEqual([Error, "table ledger is locked"]);
});
