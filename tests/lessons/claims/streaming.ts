import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import {
  InputGuardrailTripwireTriggered,
  OutputGuardrailTripwireTriggered,
  run,
} from "@openai/agents";
import { expect } from "vitest";
import { whileListening } from "../../../grader/kit/loopback.ts";
import { agent, CALL, claimsOf, DONE, guardrail, session, thrownBy, worker } from "../claim.ts";

const streaming = claimsOf("streaming");
const isDelta = (event) => event.data?.type === "output_text_delta";

async function read(stream, onEvent = (_event) => {}) {
  for await (const event of stream) onEvent(event);
}

streaming("The SDK's events hold the tools' arguments and raw output", async ({ cueFor }) => {
  cueFor("Triage", { handoff: "Worker" });
  cueFor("Worker", CALL, DONE);
  const stream = await run(agent("Triage", { handoffs: [worker()] }), "Go", { stream: true });
  const events = [];
  await read(stream, (event) => events.push(event));
  await stream.completed;
  const item = (type) => events.find((event) => event.item?.type === type).item;
  expect(item("handoff_output_item").targetAgent.name).toBe("Worker");
  expect(item("tool_call_item").rawItem).toMatchObject({ name: "work", arguments: "{}" });
  expect(item("tool_call_output_item")).toMatchObject({
    output: "worked",
    rawItem: { name: "work" },
  });
  expect(events.filter(isDelta).map(({ data }) => data.delta)).toEqual([stream.finalOutput]);
});

streaming("A parallel guardrail lets text out before it trips", async () => {
  let sawText = () => {};
  const seen = new Promise((resolve) => {
    sawText = resolve;
  });
  const late = guardrail(true, { execute: () => seen.then(guardrail(true).execute) });
  const stream = await run(agent("Desk", { inputGuardrails: [late] }), "Go", { stream: true });
  const error = await thrownBy(read(stream, (event) => isDelta(event) && sawText()));
  expect(error).toBeInstanceOf(InputGuardrailTripwireTriggered);
});

streaming("an output guardrail always comes too late", async () => {
  let sawText = () => {};
  const seen = new Promise((resolve) => {
    sawText = resolve;
  });
  const late = guardrail(true, { execute: () => seen.then(guardrail(true).execute) });
  const stream = await run(agent("Desk", { outputGuardrails: [late] }), "Go", { stream: true });
  const error = await thrownBy(read(stream, (event) => isDelta(event) && sawText()));
  expect(error).toBeInstanceOf(OutputGuardrailTripwireTriggered);
});

streaming("ends the loop at once, with no error", async ({ cue }) => {
  cue(CALL, DONE);
  const [controller, store] = [new AbortController(), session()];
  let finish = (_output) => {};
  const execute = () =>
    new Promise((resolve) => {
      finish = resolve;
      controller.abort();
    });
  const stream = await run(worker({ execute }), "Go", {
    stream: true,
    session: store,
    signal: controller.signal,
  });
  await read(stream);
  expect(await store.kinds()).toEqual([]);
  finish("worked");
  await stream.completed;
  expect(await store.kinds()).toEqual(["user"]);
});

streaming("stores the customer's message and nothing else", async ({ cue }) => {
  cue(CALL, { error: 400 });
  const store = session();
  await thrownBy(read(await run(worker(), "Go", { stream: true, session: store })));
  expect(await store.kinds()).toEqual(["user"]);
});

streaming("A blocked message is not stored", async () => {
  const store = session();
  const desk = agent("Desk", { inputGuardrails: [guardrail(true, { runInParallel: false })] });
  await thrownBy(read(await run(desk, "Go", { stream: true, session: store })));
  expect(await store.kinds()).toEqual([]);
});

streaming("The request's `close` comes as soon as its body has been read", async () => {
  const server = createServer(async (request, response) => {
    await Promise.all([once(request, "close"), text(request)]);
    response.end("The client is still here.");
  });
  const response = await whileListening(server, (origin) =>
    fetch(origin, { method: "POST", body: "Hi" }).then((response) => response.text()),
  );
  expect(response).toBe("The client is still here.");
});
