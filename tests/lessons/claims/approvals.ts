import { RunContext, RunState, run } from "@openai/agents";
import { expect, vi } from "vitest";
import { agent, CALL, claimsOf, DONE, guardrail, work } from "../claim.ts";

const claim = claimsOf("approvals");

async function pause(cue, context = {}, options = {}) {
  const tool = work({ needsApproval: true });
  const desk = agent("Desk", { tools: [tool], ...options });
  cue(CALL, DONE);
  const paused = await run(desk, "Go", { context });
  const text = paused.state.toString();
  const resume = async (loading = RunState.fromString(desk, text), runOptions = {}) => {
    const state = await loading;
    for (const item of state.getInterruptions()) state.approve(item);
    return run(desk, state, runOptions);
  };
  return { tool, desk, paused, text, resume };
}

claim("`run()` resolves with `interruptions`, one for each waiting call", async ({ cue }) => {
  const { tool, paused } = await pause(cue);
  expect([paused.interruptions.length, tool.runs.length]).toEqual([1, 0]);
});

claim("A rejected call gets the message as its result", async ({ cue, sent }) => {
  const { desk, paused } = await pause(cue);
  paused.state.reject(paused.interruptions[0], { message: "Declined by Ada" });
  await run(desk, paused.state);
  expect(sent()).toContain("Declined by Ada");
});

claim("input guardrails do not run a second time", async ({ cue }) => {
  const execute = vi.fn(guardrail(false).execute);
  await (await pause(cue, {}, { inputGuardrails: [guardrail(false, { execute })] })).resume();
  expect(execute).toHaveBeenCalledOnce();
});

claim("`toString()` writes out the whole context", async ({ cue }) => {
  const db = { password: "hunter2" };
  expect((await pause(cue, { db })).text).toContain("hunter2");
  expect((await pause(cue, { db, toJSON: () => ({}) })).text).not.toContain("hunter2");
});

claim(
  "`db` has lost its methods, and a `context` given to `run()` on resume is ignored",
  async ({ cue }) => {
    const context = { db: { query() {} } };
    const { tool, resume } = await pause(cue, context);
    await resume(undefined, { context });
    expect(tool.runs).toEqual([{ db: {} }]);
  },
);

claim("usage counts from zero. `fromString` keeps the old count", async ({ cue }) => {
  const { desk, text, resume } = await pause(cue);
  const live = RunState.fromStringWithContext(desk, text, new RunContext({}));
  expect((await resume(live)).state.usage.requests).toBe(1);
  expect((await resume()).state.usage.requests).toBe(2);
});

claim(
  "A state can be resumed any number of times, and the tool runs each time",
  async ({ cue }) => {
    const { tool, resume } = await pause(cue);
    await resume();
    await resume();
    expect(tool.runs).toHaveLength(2);
  },
);
