import {
  BatchTraceProcessor,
  getGlobalTraceProvider,
  Runner,
  run,
  setTraceProcessors,
  withTrace,
} from "@openai/agents";
import { expect, vi } from "vitest";
import { agent, CALL, claimsOf, DONE, guardrail, thrownBy, worker } from "../claim.ts";

const five = claimsOf("5");
const exported = (span) => span.toJSON().span_data;
const PRIVATE = { traceIncludeSensitiveData: false };

function desk() {
  const execute = () => run(agent("Classifier"), "My words").then(guardrail(false).execute);
  const inputGuardrails = [guardrail(false, { execute, runInParallel: false })];
  return agent("Triage", { inputGuardrails, handoffs: [worker()] });
}

function cueDesk(cueFor) {
  cueFor("Triage", { handoff: "Worker" });
  cueFor("Worker", CALL, DONE);
}

five("You will find the classifier under the guardrail's span", async ({ cueFor, traces }) => {
  cueDesk(cueFor);
  await run(desk(), "Go");
  const pathOf = ({ parentId, spanData }) => {
    const parent = traces.spans.find(({ spanId }) => spanId === parentId);
    return parent ? `${pathOf(parent)} > ${spanData.type}` : spanData.type;
  };
  const leaves = ["response", "handoff", "function"].flatMap(traces.ofType);
  expect(traces.started).toHaveLength(1);
  expect(new Set(leaves.map(pathOf))).toEqual(
    new Set([
      "task > agent > guardrail > task > agent > turn > response",
      "task > agent > turn > response",
      "task > agent > turn > handoff",
      "task > agent > turn > function",
    ]),
  );
});

five(
  "A handoff span has the two names and no reason, and a response span has only an id",
  async ({ cueFor, traces }) => {
    cueDesk(cueFor);
    await run(desk(), "Go");
    expect(exported(traces.ofType("handoff")[0])).toEqual({
      type: "handoff",
      from_agent: "Triage",
      to_agent: "Worker",
    });
    expect(Object.keys(exported(traces.ofType("response")[0]))).toEqual(["type", "response_id"]);
  },
);

five(
  "when `false`, spans keep their names and times, and lose their data",
  async ({ cue, traces }) => {
    cue(CALL, DONE);
    await run(worker(), "Go");
    await new Runner(PRIVATE).run(worker(), "Go");
    expect(traces.ofType("function").map(exported)).toMatchObject([
      { name: "work", output: "worked" },
      { name: "work", output: "" },
    ]);
  },
);

five('names the trace, which is otherwise "Agent workflow"', async ({ traces }) => {
  const settings = { workflowName: "Desk", groupId: "c1", traceMetadata: { plan: "pro" } };
  await run(worker(), "Go");
  await new Runner({ ...settings, ...PRIVATE }).run(worker(), "Go");
  expect(traces.started.map((trace) => trace.toJSON())).toMatchObject([
    { workflow_name: "Agent workflow" },
    { workflow_name: "Desk", group_id: "c1", metadata: { plan: "pro" } },
  ]);
});

five("You may also open the trace yourself", async ({ traces }) => {
  await withTrace("Mine", () => run(worker(), "Go"), { groupId: "c1" });
  expect(traces.started).toMatchObject([{ name: "Mine", groupId: "c1" }]);
});

five("should first await `getGlobalTraceProvider().forceFlush()`", async () => {
  const exporter = { export: vi.fn(async () => {}) };
  setTraceProcessors([new BatchTraceProcessor(exporter, { scheduleDelay: 3_600_000 })]);
  await run(worker(), "Go");
  expect(exporter.export).not.toHaveBeenCalled();
  await getGlobalTraceProvider().forceFlush();
  expect(exporter.export).toHaveBeenCalled();
});

five("A nested run joins the trace, but inherits none of these settings", async ({ traces }) => {
  await new Runner(PRIVATE).run(desk(), "Outer words");
  const held = JSON.stringify(traces.ofType("response").map(({ spanData }) => spanData._input));
  expect(held).toMatch(/^(?!.*Outer words).*My words/);
});

five("A run that throws, as a blocked one does, never ends its trace", async ({ traces }) => {
  await thrownBy(run(agent("A", { inputGuardrails: [guardrail(true)] }), "Go"));
  expect([traces.started.length, traces.ended.length]).toEqual([1, 0]);
});

claimsOf("7")(
  "takes its tracing settings from `asTool`'s `runConfig`",
  async ({ cueFor, traces }) => {
    cueFor("Boss", { call: "ask", args: { input: "My words" } }, DONE);
    for (const runConfig of [undefined, PRIVATE]) {
      const tools = [worker().asTool({ toolName: "ask", runConfig })];
      await new Runner(PRIVATE).run(agent("Boss", { tools }), "Go");
    }
    expect(traces.ofType("response").filter(({ spanData }) => spanData._input)).toHaveLength(1);
  },
);

claimsOf("double-refund")(
  "A killed run therefore has no `agent` span, and no `function` span either",
  async ({ cue, traces }) => {
    let endedSoFar = [];
    cue(CALL, DONE);
    await run(
      worker({ execute: () => (endedSoFar = traces.spans.map(({ spanData }) => spanData.type)) }),
      "Go",
    );
    expect(endedSoFar).toEqual(["response"]);
  },
);
