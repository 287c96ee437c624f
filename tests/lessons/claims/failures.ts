import {
  GuardrailExecutionError,
  MaxTurnsExceededError,
  ModelBehaviorError,
  RunContext,
  run,
} from "@openai/agents";
import { APIError, toFile } from "openai";
import { expect, vi } from "vitest";
import {
  agent,
  CALL,
  claimsOf,
  client,
  DONE,
  fails,
  guardrail,
  session,
  thrownBy,
  worker,
} from "../claim.ts";

claimsOf("7")("The client's methods that end in `AndPoll` wait for you", async () => {
  const { id } = await client.vectorStores.create({});
  const file = await toFile(Buffer.from("Keys rotate."), "a.md");
  expect((await client.vectorStores.files.upload(id, file)).status).toBe("in_progress");
  expect((await client.vectorStores.files.uploadAndPoll(id, file)).status).toBe("completed");
});

const eight = claimsOf("8");

eight(
  "The model was called `maxTurns` times and is not done | Throws `MaxTurnsExceededError`",
  async ({ cue }) => {
    cue(CALL, DONE);
    expect(await thrownBy(run(worker(), "Go", { maxTurns: 1 }))).toBeInstanceOf(
      MaxTurnsExceededError,
    );
  },
);

eight(
  "The model called a tool that does not exist | Throws `ModelBehaviorError`",
  async ({ cue }) => {
    cue({ call: "nothing", unchecked: true }, DONE);
    expect(await thrownBy(run(worker(), "Go"))).toBeInstanceOf(ModelBehaviorError);
  },
);

eight("The client tries three times, then its error comes through", async ({ api, cue }) => {
  for (const status of [429, 500]) {
    cue({ error: status });
    expect(await thrownBy(run(worker(), "Go"))).toMatchObject({ status });
  }
  expect(api.calls).toHaveLength(6);
});

eight("the `openai` client's errors all have the name `Error`", async ({ cue }) => {
  cue({ error: 400 });
  const error = await thrownBy(run(worker(), "Go"));
  expect([error instanceof APIError, error.name]).toEqual([true, "Error"]);
});

eight("The session store threw | Its error comes through", async () => {
  const broken = Object.assign(session(), { getItems: fails });
  expect((await thrownBy(run(worker(), "Go", { session: broken }))).message).toBe(
    "table ledger is locked",
  );
});

eight("Sends the model a fixed notice, tells you nothing, and goes on", async ({ cue }) => {
  const logs = ["error", "warn"].map((level) => vi.spyOn(console, level));
  cue(CALL, DONE);
  expect((await run(worker({ execute: fails }), "Go")).finalOutput).toBe("Done.");
  expect(logs.flatMap(({ mock }) => mock.calls)).toEqual([]);
});

eight("A tool's `timeoutMs` ends the wait, and not the work", async ({ cue, sent }) => {
  let [finish, isWritten] = [() => {}, false];
  const write = new Promise((resolve) => (finish = resolve)).then(() => (isWritten = true));
  cue(CALL, DONE);
  await run(
    worker({ execute: () => write, timeoutMs: 1, timeoutErrorFunction: () => "Not known yet" }),
    "Go",
  );
  expect([sent().includes("Not known yet"), isWritten]).toEqual([true, false]);
  finish();
  expect(await write).toBe(true);
});

const control = claimsOf("run-control");

control("You can read it even after a throw", async ({ cue }) => {
  const context = new RunContext();
  cue(CALL, { error: 400 });
  await thrownBy(run(worker(), "Go", { context }));
  expect(context.usage.requests).toBe(1);
});

control("That `context` is your own object, and not the `RunContext`", async ({ api }) => {
  const [context, callModelInputFilter] = [{}, vi.fn(fails)];
  await thrownBy(run(worker(), "Go", { context, callModelInputFilter }));
  expect(callModelInputFilter.mock.calls[0][0].context).toBe(context);
  expect(api.calls).toEqual([]);
});

control("Nested runs do not inherit it: `asTool` takes `runOptions`", async ({ cueFor }) => {
  const seen = [];
  const callModelInputFilter = ({ agent, modelData }) => seen.push(agent.name) && modelData;
  cueFor("Boss", { call: "ask", args: { input: "Go" } }, DONE);
  for (const runOptions of [undefined, { callModelInputFilter }]) {
    const tools = [worker().asTool({ toolName: "ask", runOptions })];
    await run(agent("Boss", { tools }), "Go", { callModelInputFilter });
  }
  expect(seen).toEqual(["Boss", "Boss", "Boss", "Worker", "Boss"]);
});

control("comes out as a `GuardrailExecutionError`, with yours as its `error`", async () => {
  const inputGuardrails = [guardrail(false, { execute: fails })];
  const error = await thrownBy(run(agent("A", { inputGuardrails }), "Go"));
  expect([error.constructor, error.error.message]).toEqual([
    GuardrailExecutionError,
    "table ledger is locked",
  ]);
});

control("can end the stream without an error", async ({ cue }) => {
  const controller = new AbortController();
  cue({ say: "One word after another.", paceMs: 1 });
  const stream = await run(worker(), "Go", { stream: true, signal: controller.signal });
  for await (const _event of stream) controller.abort();
  await stream.completed;
  expect(stream.cancelled).toBe(true);
});

control("does not reach a `run()` that you started yourself", async ({ cueFor }) => {
  const controller = new AbortController();
  let nested = null;
  const execute = () => {
    controller.abort();
    nested = run(agent("Nested"), "Go");
  };
  cueFor("Worker", CALL, DONE);
  await thrownBy(run(worker({ execute }), "Go", { signal: controller.signal }));
  expect((await nested).finalOutput).toBe("Done.");
});
