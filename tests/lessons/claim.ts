// The real SDK and client on a fresh fake for each claim. An uncued request is answered "Done."
import { readFileSync } from "node:fs";
import {
  Agent,
  MemorySession,
  setDefaultOpenAIClient,
  setTraceProcessors,
  setTracingDisabled,
  tool,
} from "@openai/agents";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { z } from "zod";
import { FakeOpenAI } from "../../fixtures/openai/api/fake-openai.ts";
import { folderOf } from "../../grader/course/course.ts";
import { selectSteps } from "../../grader/course/select-steps.ts";

let api: FakeOpenAI;

export const client = new OpenAI({
  apiKey: "sk-test",
  baseURL: "https://api.openai.com/v1",
  async fetch(url, init) {
    if (url === "data:,") return fetch(url);
    const response = await api.respond(new Request(url, init));
    init.signal?.throwIfAborted();
    return response;
  },
});
setDefaultOpenAIClient(client);
setTracingDisabled(false);

/** The lesson as it is handed out, on one line and without emphasis. */
export function lessonOf(step) {
  const path = new URL(`../../steps/${folderOf(step)}/README.md`, import.meta.url);
  return readFileSync(path, "utf8").replaceAll("**", "").replace(/\s+/g, " ");
}

function recordTraces() {
  const traces = { started: [], ended: [], spans: [] };
  const keep = (list) => async (item) => void list.push(item);
  const nothing = async () => {};
  setTraceProcessors([
    {
      onTraceStart: keep(traces.started),
      onTraceEnd: keep(traces.ended),
      onSpanStart: nothing,
      onSpanEnd: keep(traces.spans),
      shutdown: nothing,
      forceFlush: nothing,
    },
  ]);
  const ofType = (type) => traces.spans.filter(({ spanData }) => spanData.type === type);
  return { ...traces, ofType };
}

export function sdkTest(title, body) {
  test(title, async () => {
    api = new FakeOpenAI({ fallback: () => DONE });
    const cue = (...turns) => api.cue({ turns });
    const cueFor = (instructions, ...turns) => api.cue({ agent: { instructions }, turns });
    const sent = () => JSON.stringify(api.calls.at(-1).body);
    await body({ api, cue, cueFor, sent, traces: recordTraces() });
  });
}

/** Tests one lesson's claims. Each is named by the lesson's own words, and fails when those are gone. */
export function claimsOf(name) {
  const [step] = selectSteps([name]);
  return (words, prove) =>
    sdkTest(`${step.id} says: ${words}`, (tools) => {
      expect(lessonOf(step).includes(words), "the lesson holds these words").toBe(true);
      return prove(tools);
    });
}

export const CALL = { call: "work", args: {} };
export const DONE = { say: "Done." };
export const ENDLESS = Array(12).fill(CALL);

/** The tool that CALL calls. `runs` holds the context of each of its calls. */
export function work(options = {}) {
  const runs = [];
  const execute = (_input, runContext) => {
    runs.push(runContext.context);
    return "worked";
  };
  const made = tool({
    name: "work",
    description: "Works.",
    parameters: z.object({}),
    execute,
    ...options,
  });
  return Object.assign(made, { runs });
}

/** Its instructions are its name, by which `cueFor` finds it. */
export const agent = (name, options = {}) => new Agent({ name, instructions: name, ...options });

export const worker = (options = {}) => agent("Worker", { tools: [work(options)] });

export const guardrail = (tripwireTriggered, options = {}) => ({
  name: "Guard",
  execute: async () => ({ tripwireTriggered, outputInfo: null }),
  ...options,
});

export function fails(): never {
  throw new Error("table ledger is locked");
}

export const thrownBy = (promise) =>
  promise.then(
    () => expect.unreachable("It did not throw."),
    (error) => error,
  );

/** A session, and a way to see the kinds of item that it holds. */
export function session(initialItems = []) {
  const store = new MemorySession({ initialItems });
  const kinds = async () => (await store.getItems()).map((item) => item.role ?? item.type);
  return Object.assign(store, { kinds });
}
