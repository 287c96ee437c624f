import {
  GuardrailExecutionError,
  InputGuardrailTripwireTriggered,
  RunContext,
  run,
} from "@openai/agents";
import { assistantMessage, functionCall, modelError, ScriptedModel } from "@openai/agents/testing";
import { APIError } from "openai";
import { expect } from "vitest";
import { z } from "zod";
import {
  agent,
  CALL,
  claimsOf,
  DONE,
  fails,
  guardrail,
  session,
  thrownBy,
  work,
  worker,
} from "../claim.ts";

const testing = claimsOf("testing");
const answering = (...texts) => new ScriptedModel(texts.map((text) => [assistantMessage(text)]));

/** An agent behind a guardrail that runs a classifier in the same context. */
function screened(tripwireTriggered, options = {}) {
  const execute = ({ context }) =>
    run(agent("Classifier"), "Go", { context }).then(guardrail(tripwireTriggered).execute);
  const inputGuardrails = [guardrail(false, { execute, runInParallel: false })];
  return agent("Triage", { inputGuardrails, ...options });
}

testing("has a model object that plays a list of turns", async ({ api }) => {
  const model = new ScriptedModel([
    [functionCall("work", {}, { callId: "1" })],
    [assistantMessage("Hi.")],
  ]);
  expect(() => model.assertComplete()).toThrow();
  expect((await run(worker().clone({ model }), "Go")).finalOutput).toBe("Hi.");
  model.assertComplete();
  expect(api.calls).toEqual([]);
});

testing("Only if you can hand it that model", async ({ api }) => {
  await run(screened(false, { model: answering("Hi.") }), "Go");
  expect(api.calls.map(({ prompt }) => prompt.instructions)).toEqual(["Classifier"]);
});

testing("The order of the calls", async () => {
  const desk = agent("Desk", { model: answering("For Ada", "For Bob") });
  expect((await run(desk, "I am Bob")).finalOutput).toBe("For Ada");
});

testing("A schema that the API would refuse", async () => {
  const desk = agent("Desk", { tools: [work({ parameters: z.object({ page: z.url() }) })] });
  expect((await run(desk.clone({ model: answering("Hi.") }), "Go")).finalOutput).toBe("Hi.");
  expect((await thrownBy(run(desk, "Go"))).status).toBe(400);
});

testing("The client's retries and error types", async ({ api, cue }) => {
  const model = new ScriptedModel([modelError(Object.assign(new Error("Down"), { status: 500 }))]);
  await thrownBy(run(agent("Desk", { model }), "Go"));
  expect(model.calls).toHaveLength(1);
  cue({ error: 500 });
  expect(await thrownBy(run(agent("Desk"), "Go"))).toBeInstanceOf(APIError);
  expect(api.calls).toHaveLength(3);
});

const evals = claimsOf("evals");

evals("arrives as the `.error` of a `GuardrailExecutionError`", async ({ cueFor }) => {
  cueFor("Classifier", { error: 429 });
  const error = await thrownBy(run(screened(false), "Go"));
  expect(error).toBeInstanceOf(GuardrailExecutionError);
  expect(error.error).toBeInstanceOf(APIError);
});

evals("`usage.totalTokens` is there however the run ends", async ({ api, cueFor }) => {
  const [blocked, cut] = [new RunContext({}), new RunContext({})];
  const error = await thrownBy(run(screened(true), "Go", { context: blocked }));
  expect(error).toBeInstanceOf(InputGuardrailTripwireTriggered);
  cueFor("Triage", { error: 500 });
  await thrownBy(run(screened(false), "Go", { context: cut }));
  const { inputTokens, outputTokens } = api.calls[0].usage;
  expect([blocked.usage.totalTokens, cut.usage.totalTokens]).toEqual(
    Array(2).fill(inputTokens + outputTokens),
  );
});

const night = claimsOf("night-shift");

night("The client itself tries three times", async ({ api, cue }) => {
  cue({ error: 503 });
  await thrownBy(run(agent("Desk"), "Go"));
  expect(api.calls).toHaveLength(3);
});

night("A run that throws has stored nothing in the session", async ({ cue }) => {
  const [tool, store] = [work(), session()];
  cue(CALL, { error: 500 });
  await thrownBy(run(agent("Desk", { tools: [tool] }), "Go", { session: store }));
  expect([await store.kinds(), tool.runs.length]).toEqual([[], 1]);
});

night("An error in a tool does not make the run throw", async ({ cue }) => {
  cue(CALL, DONE);
  expect((await run(worker({ execute: fails }), "Go")).finalOutput).toBe("Done.");
});
