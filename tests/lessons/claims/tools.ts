import { MaxTurnsExceededError, run } from "@openai/agents";
import { expect } from "vitest";
import { z } from "zod";
import { agent, CALL, claimsOf, DONE, ENDLESS, fails, thrownBy, work, worker } from "../claim.ts";

const one = claimsOf("1");

one("A question that needs one tool takes two", async ({ cue }) => {
  cue(CALL, DONE);
  const { finalOutput, state } = await run(worker(), "Go");
  expect([finalOutput, state.usage.requests]).toEqual(["Done.", 2]);
});

one("After ten turns `run()` throws", async ({ api, cue }) => {
  cue(...ENDLESS);
  expect(await thrownBy(run(worker(), "Go"))).toBeInstanceOf(MaxTurnsExceededError);
  expect(api.calls).toHaveLength(10);
});

one("the validator of what the model writes", async ({ cue }) => {
  const tool = work({ parameters: z.object({ unit: z.enum(["feet"]) }) });
  cue({ call: "work", args: { unit: "yards" }, unchecked: true }, DONE);
  await run(agent("A", { tools: [tool] }), "Go");
  expect(tool.runs).toEqual([]);
});

one("The schema is sent as _strict_", async ({ api }) => {
  await run(worker(), "Go");
  expect(api.calls[0].body.tools).toMatchObject([{ strict: true }]);
});

one("a string or an object, becomes text", async ({ api, cue }) => {
  cue(CALL, DONE);
  await run(worker({ execute: () => ({ metres: 3 }) }), "Go");
  expect(api.calls[1].prompt.items.at(-1).output).toBe('{"metres":3}');
});

one(
  "The model is told only that the tool failed, and the error's text goes nowhere",
  async ({ cue, sent, traces }) => {
    cue(CALL, DONE);
    await run(worker({ execute: fails }), "Go");
    expect(sent()).toMatch(/error occurred/i);
    expect(sent() + JSON.stringify(traces.spans)).not.toContain("ledger");
  },
);

one(
  "`errorFunction` is the place to log it, and chooses what the model reads",
  async ({ cue, sent }) => {
    cue(CALL, DONE);
    await run(
      worker({ execute: fails, errorFunction: (_, error) => `Saw ${error.message}` }),
      "Go",
    );
    expect(sent()).toContain("Saw table ledger");
  },
);

one("the second request repeats all of the first", async ({ api, cue }) => {
  cue(CALL, DONE);
  const { state } = await run(worker(), "Go");
  const [first, second] = api.calls;
  const { instructions, tools, items } = first.prompt;
  expect(second.prompt).toMatchObject({
    instructions,
    tools,
    items: expect.arrayContaining(items),
  });
  expect(state.usage.inputTokens).toBe(first.usage.inputTokens + second.usage.inputTokens);
});

const two = claimsOf("2");

two("It is never sent to the model", async ({ cue, sent }) => {
  const [tool, context] = [work(), { password: "hunter2" }];
  cue(CALL, DONE);
  await run(agent("A", { tools: [tool] }), "Go", { context });
  expect(tool.runs[0]).toBe(context);
  expect(sent()).not.toContain("hunter2");
});

two("A throw is safe too, but tells the model only to try again", async ({ cue, sent }) => {
  cue(CALL, DONE);
  await run(worker({ execute: fails }), "Go");
  expect(sent()).toMatch(/try again/i);
});
