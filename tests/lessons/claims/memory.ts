import { OpenAIResponsesCompactionSession, run, user } from "@openai/agents";
import { expect } from "vitest";
import { agent, CALL, claimsOf, client, DONE, session, worker } from "../claim.ts";

const memory = claimsOf("memory");

const compacting = (underlyingSession, shouldTriggerCompaction) =>
  new OpenAIResponsesCompactionSession({ client, underlyingSession, shouldTriggerCompaction });

memory("treats any item that it has not seen before as new input", async () => {
  const store = session();
  const sessionInputCallback = (history, incoming) => [
    user(`Summary of ${history.length}`),
    ...incoming,
  ];
  for (const text of ["One", "Two"])
    await run(worker(), text, { session: store, sessionInputCallback });
  expect(
    (await store.getItems()).filter(({ content }) => JSON.stringify(content).includes("Summary")),
  ).toHaveLength(2);
});

memory("add the new message and `result.output` to the session yourself", async ({ cue }) => {
  cue(CALL, DONE);
  const { output } = await run(worker(), [user("Summary"), user("Go")]);
  expect(output.map(({ type }) => type)).toEqual([
    "function_call",
    "function_call_result",
    "message",
  ]);
});

memory("the agent's instructions, which are never stored", async () => {
  const store = session();
  await run(agent("Summary"), "Go", { session: store });
  expect(JSON.stringify(await store.getItems())).not.toContain("Summary");
});

memory("replaces the stored items with the result", async ({ cue }) => {
  const store = session();
  cue(CALL, DONE);
  await run(worker(), "Go", { session: compacting(store, () => true) });
  expect(await store.kinds()).toEqual(["user", "compaction"]);
  expect((await store.getItems())[1]).toHaveProperty("encrypted_content");
});

memory("pays in full for all that follows the change", async ({ api }) => {
  const desk = agent("Desk", { model: "gpt-4.1" });
  const long = "The export was slow again. ".repeat(300);
  const cached = () => api.calls.at(-1).usage.cachedTokens;
  for (const summary of ["First", "Second"]) {
    await run(desk, [user(summary), user(long)]);
    expect(cached()).toBe(0);
    await run(desk, [user(summary), user(long), user("More")]);
    expect(cached()).toBeGreaterThan(1_000);
  }

  let isDue = false;
  const store = compacting(session(), () => isDue);
  for (const text of ["Hello", long]) await run(desk, text, { session: store });
  isDue = true;
  await run(desk, "More", { session: store });
  expect(cached()).toBeGreaterThan(1_000);
  await run(desk, "After", { session: store });
  expect(cached()).toBe(0);
});
