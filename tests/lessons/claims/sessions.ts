import { run, system, user } from "@openai/agents";
import { countTokens } from "gpt-tokenizer";
import { expect, vi } from "vitest";
import {
  agent,
  CALL,
  claimsOf,
  DONE,
  guardrail,
  session,
  thrownBy,
  work,
  worker,
} from "../claim.ts";

const six = claimsOf("6");
const call = { type: "function_call", callId: "call_1", name: "work", arguments: "{}" };
const result = {
  type: "function_call_result",
  callId: "call_1",
  name: "work",
  status: "completed",
  output: "worked",
};
const TURN_SO_FAR = ["user", "function_call", "function_call_result"];

six("the same items are sent twice, and the API refuses the request", async () => {
  const { history, lastResponseId } = await run(worker(), "One");
  const again = run(worker(), [...history, user("Two")], { previousResponseId: lastResponseId });
  expect((await thrownBy(again)).message).toContain("Duplicate item");
});

six("nothing fails, and the new items are never stored", async () => {
  const store = session();
  const { lastResponseId } = await run(worker(), "One");
  await run(worker(), "Two", { session: store, previousResponseId: lastResponseId });
  expect(await store.kinds()).toEqual([]);
});

six("At the end of a run, the SDK calls your session's `addItems()` once", async ({ cue }) => {
  const store = session();
  const [reads, writes] = [vi.spyOn(store, "getItems"), vi.spyOn(store, "addItems")];
  cue(CALL, DONE);
  await run(worker(), "Go", { session: store });
  expect([reads.mock.calls, writes.mock.calls.length]).toEqual([[[]], 1]);
  expect(await store.kinds()).toEqual([...TURN_SO_FAR, "assistant"]);
});

six("The SDK silently drops a tool call that has lost its result", async ({ sent }) => {
  await run(worker(), "Two", { session: session([user("One"), call]) });
  expect(sent()).not.toContain("call_1");
});

six("A tool's result without its call is an HTTP 400", async () => {
  const running = run(worker(), "Two", { session: session([user("One"), result]) });
  expect((await thrownBy(running)).status).toBe(400);
});

six("What it leaves out stays in storage", async ({ sent }) => {
  const store = session([user("Old")]);
  await run(worker(), "New", { session: store, sessionInputCallback: (_, incoming) => incoming });
  expect(sent()).not.toContain("Old");
  expect(await store.kinds()).toEqual(["user", "user", "assistant"]);
});

six("such as a summary, that item is stored as new input", async () => {
  const store = session([user("Old")]);
  const sessionInputCallback = ([old], incoming) => [
    system("Summary"),
    { ...old, content: "O" },
    ...incoming,
  ];
  await run(worker(), "New", { session: store, sessionInputCallback });
  expect(await store.kinds()).toEqual(["user", "system", "user", "user", "assistant"]);
});

six(
  "To shorten an item for the model alone, use the run option `callModelInputFilter`",
  async ({ sent }) => {
    const store = session([user("Old")]);
    const callModelInputFilter = ({
      modelData: {
        input: [old, ...rest],
      },
    }) => ({ input: [{ ...old, content: "O" }, ...rest] });
    await run(worker(), "New", { session: store, callModelInputFilter });
    expect(sent()).not.toContain("Old");
    expect(await store.getItems()).toMatchObject([
      user("Old"),
      { content: "New" },
      { role: "assistant" },
    ]);
  },
);

six("Without this option, it throws on text such as", () => {
  expect(() => countTokens("<|endoftext|>")).toThrow();
  expect(countTokens("<|endoftext|>", { disallowedSpecial: new Set() })).toBeGreaterThan(0);
});

const eight = claimsOf("8");

eight("An API error, the turn limit, or a kill | Nothing of this message", async ({ cue }) => {
  const [store, tool] = [session(), work()];
  cue(CALL, { error: 400 });
  for (const maxTurns of [1, 2])
    await thrownBy(run(agent("A", { tools: [tool] }), "Go", { session: store, maxTurns }));
  expect([await store.kinds(), tool.runs.length]).toEqual([[], 2]);
});

eight("The same, in a streamed run | The customer's message", async ({ cue }) => {
  cue(CALL, { error: 400 });
  for (const maxTurns of [1, 2]) {
    const store = session();
    await thrownBy(
      (await run(worker(), "Go", { session: store, maxTurns, stream: true })).completed,
    );
    expect(await store.kinds()).toEqual(["user"]);
  }
});

eight(
  "An abort during a tool, or an output tripwire | The message, the call and its result",
  async ({ cue }) => {
    const [aborted, tripped, controller] = [session(), session(), new AbortController()];
    const guarded = agent("A", { tools: [work()], outputGuardrails: [guardrail(true)] });
    cue(CALL, DONE);
    await thrownBy(
      run(worker({ execute: () => controller.abort() }), "Go", {
        session: aborted,
        signal: controller.signal,
      }),
    );
    await thrownBy(run(guarded, "Go", { session: tripped }));
    expect([await aborted.kinds(), await tripped.kinds()]).toEqual([TURN_SO_FAR, TURN_SO_FAR]);
  },
);

const control = claimsOf("run-control");

control(
  "`instructions` may be a function, called for every request, and a session never keeps them",
  async ({ cue }) => {
    const [instructions, store] = [vi.fn(() => "Rules"), session()];
    cue(CALL, DONE);
    await run(agent("A", { instructions, tools: [work()] }), "Go", { session: store });
    expect(instructions).toHaveBeenCalledTimes(2);
    expect(JSON.stringify(await store.getItems())).not.toContain("Rules");
  },
);

control("and that includes an item that a filter has added", async () => {
  const [plain, streamed] = [session(), session()];
  const callModelInputFilter = ({ modelData }) => ({ input: [...modelData.input, system("Note")] });
  await run(worker(), "Go", { session: plain, callModelInputFilter });
  await (await run(worker(), "Go", { session: streamed, callModelInputFilter, stream: true }))
    .completed;
  expect(await plain.kinds()).toContain("system");
  expect(await streamed.kinds()).toContain("system");
});
