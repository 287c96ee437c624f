import {
  defineToolInputGuardrail,
  defineToolOutputGuardrail,
  fileSearchTool,
  GuardrailExecutionError,
  OutputGuardrailTripwireTriggered,
  Runner,
  run,
  ToolGuardrailFunctionOutputFactory as verdict,
} from "@openai/agents";
import { expect, vi } from "vitest";
import { z } from "zod";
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

const classifier = agent("Classifier", { outputType: z.object({ verdict: z.string() }) });
const guardedBy = (guard) => agent("Triage", { inputGuardrails: [guard] });

/** A blocking guardrail that runs the classifier, with the options that `optionsFor` gives. */
const classifying = (optionsFor = (_call) => ({})) =>
  guardrail(false, {
    runInParallel: false,
    async execute(call) {
      await run(classifier, "Screen", optionsFor(call));
      return { tripwireTriggered: false, outputInfo: null };
    },
  });

const four = claimsOf("4");

four("its `finalOutput` is a parsed object of that shape", async ({ cue }) => {
  cue({ output: { verdict: "fine" } });
  expect((await run(classifier, "Go")).finalOutput).toEqual({ verdict: "fine" });
});

four("Do not catch that error in the guardrail. It ends the outer run too", async ({ cueFor }) => {
  for (const answer of [{ error: 400 }, { refuse: "No." }, { say: "{", unchecked: true }]) {
    cueFor("Classifier", answer);
    expect(await thrownBy(run(guardedBy(classifying()), "Go"))).toBeInstanceOf(
      GuardrailExecutionError,
    );
  }
});

four("every earlier message, tool call and tool result, and then the new message", async () => {
  const execute = vi.fn(guardrail(false).execute);
  const [triage, store] = [guardedBy(guardrail(false, { execute })), session()];
  await run(triage, "Alone");
  for (const text of ["One", "Two"]) await run(triage, text, { session: store });
  const [alone, , second] = execute.mock.calls.map(([{ input }]) => input);
  expect([alone, second.map(({ role }) => role)]).toEqual(["Alone", ["user", "assistant", "user"]]);
});

four(
  "By default, a guardrail runs at the same time as the agent's first request",
  async ({ api }) => {
    const asked = new Promise((resolve) => (api.beforeReply = resolve));
    const execute = () => asked.then(guardrail(true).execute);
    await thrownBy(run(guardedBy(guardrail(true, { runInParallel: false })), "Go"));
    expect(api.calls).toHaveLength(0);
    await thrownBy(run(guardedBy(guardrail(true, { execute })), "Go"));
    expect(api.calls).toHaveLength(1);
  },
);

four("To add them, pass on the `context` that `execute` receives", async ({ cueFor }) => {
  cueFor("Classifier", { output: { verdict: "fine" } });
  const requestsWith = async (guard) => (await run(guardedBy(guard), "Go")).state.usage.requests;
  expect(await requestsWith(classifying())).toBe(1);
  expect(await requestsWith(classifying(({ context }) => ({ context })))).toBe(2);
});

claimsOf("7")("one request returns the finished answer", async ({ api, cue }) => {
  const store = api.addVectorStore([{ filename: "a.md", text: "Keys rotate." }]);
  cue({ search: "keys", say: "They rotate." });
  const { finalOutput } = await run(agent("A", { tools: [fileSearchTool(store)] }), "Keys?");
  expect([finalOutput, api.calls.length]).toEqual(["They rotate.", 1]);
});

const leaks = claimsOf("leak-guards");
const refusing = { name: "Guard", run: async () => verdict.rejectContent("My words") };

leaks("The tool does not run, and the model gets your words", async ({ cue, sent }) => {
  const tool = work();
  cue(CALL, DONE);
  await run(
    agent("A", { tools: [{ ...tool, inputGuardrails: [defineToolInputGuardrail(refusing)] }] }),
    "Go",
  );
  expect(tool.runs).toEqual([]);
  expect(sent()).toContain("My words");
});

leaks("Your words replace the output, in the history as well", async ({ cue }) => {
  cue(CALL, DONE);
  const { history } = await run(
    worker({ outputGuardrails: [defineToolOutputGuardrail(refusing)] }),
    "Go",
  );
  expect(JSON.stringify(history)).toMatch(/^(?!.*worked).*My words/);
});

leaks("The whole run ends with an error", async ({ api, cue }) => {
  const guard = defineToolInputGuardrail({
    name: "Guard",
    run: async () => verdict.throwException(),
  });
  cue(CALL, DONE);
  await thrownBy(run(worker({ inputGuardrails: [guard] }), "Go"));
  expect(api.calls).toHaveLength(1);
});

leaks(
  "one on Triage does not run after a handoff. Those in a `Runner`'s `outputGuardrails` run whoever answers",
  async ({ cue }) => {
    const outputGuardrails = [guardrail(true)];
    const triage = agent("Triage", { handoffs: [worker()], outputGuardrails });
    cue({ handoff: "Worker" }, DONE);
    expect((await run(triage, "Go")).finalOutput).toBe("Done.");
    expect(await thrownBy(new Runner({ outputGuardrails }).run(triage, "Go"))).toBeInstanceOf(
      OutputGuardrailTripwireTriggered,
    );
  },
);

leaks("the SDK keeps the reply out of the session", async () => {
  const store = session();
  await thrownBy(
    run(agent("A", { outputGuardrails: [guardrail(true)] }), "Go", { session: store }),
  );
  expect(await store.kinds()).not.toContain("assistant");
});

leaks("the customer has already read the secret", async () => {
  const stream = await run(agent("A", { outputGuardrails: [guardrail(true)] }), "Go", {
    stream: true,
  });
  let read = "";
  const reading = async () => {
    for await (const { data } of stream)
      read += data?.type === "output_text_delta" ? data.delta : "";
  };
  expect(await thrownBy(Promise.all([reading(), stream.completed]))).toBeInstanceOf(
    OutputGuardrailTripwireTriggered,
  );
  expect(read).toBe("Done.");
});
