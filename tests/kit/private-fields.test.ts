// A check that reads a private field passes any code once the field moves. These fail instead.
import {
  Agent,
  OpenAIProvider,
  Runner,
  setTraceProcessors,
  setTracingDisabled,
} from "@openai/agents";
import { expect, test } from "vitest";
import { fakeClient } from "../openai/fake-client.ts";

test.each([true, false])(
  "a response span's _input follows traceIncludeSensitiveData: %s",
  async (traceIncludeSensitiveData) => {
    const spans = [];
    const ignore = async () => {};
    const onSpanEnd = async ({ spanData }) => void spans.push(spanData);
    setTracingDisabled(false);
    setTraceProcessors([
      {
        onSpanEnd,
        onSpanStart: ignore,
        onTraceStart: ignore,
        onTraceEnd: ignore,
        shutdown: ignore,
        forceFlush: ignore,
      },
    ]);
    const { client } = fakeClient({ cues: [{ turns: [{ say: "Hello." }] }] });
    const modelProvider = new OpenAIProvider({ openAIClient: client });
    const runner = new Runner({ modelProvider, traceIncludeSensitiveData, tracingDisabled: false });
    await runner.run(new Agent({ name: "Probe" }), "a private question");

    const [response] = spans.filter(({ type }) => type === "response");
    const holdsInput = JSON.stringify(response._input ?? null).includes("a private question");
    expect(holdsInput).toBe(traceIncludeSensitiveData);
  },
);
