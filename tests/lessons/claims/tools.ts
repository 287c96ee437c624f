import { run } from "@openai/agents";
import { expect } from "vitest";
import { z } from "zod";
import { agent, CALL, claimsOf, DONE, fails, work, worker } from "../claim.ts";

const one = claimsOf("1");

one("A question that needs one tool takes two", async ({ cue }) => {
  cue(CALL, DONE);
  const { finalOutput, state } = await run(worker(), "Go");
  expect([finalOutput, state.usage.requests]).toEqual(["Done.", 2]);
});

one("the SDK checks the arguments against your schema", async ({ cue }) => {
  const tool = work({ parameters: z.object({ unit: z.enum(["feet"]) }) });
  cue({ call: "work", args: { unit: "yards" }, unchecked: true }, DONE);
  await run(agent("A", { tools: [tool] }), "Go");
  expect(tool.runs).toEqual([]);
});

one("An object becomes JSON", async ({ api, cue }) => {
  cue(CALL, DONE);
  await run(worker({ execute: () => ({ metres: 3 }) }), "Go");
  expect(api.calls[1].prompt.items.at(-1).output).toBe('{"metres":3}');
});

one(
  "nobody sees the message. The model is told only that the tool failed",
  async ({ cue, sent, traces }) => {
    cue(CALL, DONE);
    await run(worker({ execute: fails }), "Go");
    expect(sent()).toMatch(/error occurred/i);
    expect(sent() + JSON.stringify(traces.spans)).not.toContain("ledger");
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

two("The context is never sent to the model", async ({ cue, sent }) => {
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
